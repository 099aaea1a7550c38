/* A report as an SVG bar chart: a bar for each rate, over a pale one for its limit. */
#include <inttypes.h>
#include <math.h>

#include "base/printable.h"
#include "base/units.h"
#include "measure/export.h"

enum { WIDTH = 860, PLOT_LEFT = 180, PLOT_WIDTH = 560, TOP = 84, LINE = 24, BAR = 16, FOOT = 64 };
enum { LONGEST_TEXT = 120 };

static const char ONE_THREAD[] = "#6baed6", MANY_THREADS[] = "#08519c", LIMIT[] = "#e3e6ea";

static bool starts_a_size(const bench_report *result, size_t index) {
    return index == 0 ||
           !same_size(result->rows[index].asked_size, result->rows[index - 1].asked_size);
}

/* 1, 2 or 5 times a power of ten, for at most six steps along the axis. */
static double tick_step(double longest) {
    double power = pow(10, floor(log10(longest / 6))), ratio = longest / 6 / power;
    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

static void write_heading(const bench_report *result, int height, FILE *stream) {
    (void)fprintf(stream,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"13\" "
                  "fill=\"#222\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
                  "<text x=\"20\" y=\"30\" font-size=\"18\" font-weight=\"bold\">"
                  "Cell updates a second</text>\n<text x=\"20\" y=\"52\" fill=\"#555\">",
                  WIDTH, height, WIDTH, height);
    lb_put_xml_text(stream, describe_workload(result).text, LONGEST_TEXT);
    if (result->plan->processes > 1)
        (void)fprintf(stream, "; threads are those in each of %d processes",
                      result->plan->processes);
    (void)fputs("</text>\n<text x=\"20\" y=\"70\" fill=\"#555\">", stream);
    lb_put_xml_text(stream, result->machine.processor, LONGEST_TEXT);
    (void)fprintf(stream, ", %d core%s; ", result->machine.cores,
                  result->machine.cores == 1 ? "" : "s");
    lb_put_xml_text(stream, result->machine.compiler, LONGEST_TEXT);
    (void)fprintf(stream, "; commit %s</text>\n", result->machine.commit);
}

static void write_axis(double longest, int bottom, FILE *stream) {
    double step = tick_step(longest);
    for (int tick = 0; tick * step <= longest; tick++) {
        double x = PLOT_LEFT + PLOT_WIDTH * tick * step / longest;
        (void)fprintf(stream,
                      "<path d=\"M%.1f %dV%d\" stroke=\"#ddd\"/><text x=\"%.1f\" y=\"%d\" "
                      "text-anchor=\"middle\" fill=\"#555\">%s</text>\n",
                      x, TOP + LINE, bottom, x, bottom + 16, lb_label_count(tick * step).text);
    }
    (void)fprintf(stream,
                  "<text x=\"%d\" y=\"%d\" fill=\"#555\">Bar: median. Line: spread. "
                  "Pale bar: the limit measured on this machine.</text>\n",
                  PLOT_LEFT, bottom + 44);
}

static void write_bar(double length, int y, const char *colour, FILE *stream) {
    (void)fprintf(stream, "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>",
                  PLOT_LEFT, y, fmax(length, 1), BAR, colour);
}

static void write_row(const bench_row *row, double scale, int y, FILE *stream) {
    int baseline = y + BAR - 3;
    (void)fprintf(stream, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s, %d thread%s</text>",
                  PLOT_LEFT - 8, baseline, row->backend, row->threads,
                  row->threads == 1 ? "" : "s");
    if (row->verdict != VERIFIED) {
        (void)fprintf(stream, "<text x=\"%d\" y=\"%d\" fill=\"#b00\">mismatch</text>\n",
                      PLOT_LEFT + 6, baseline);
        return;
    }
    double length = row->rate * scale, whisker = length * fmin(row->spread, 1);
    if (row->limited_by) write_bar(row->limit * scale, y, LIMIT, stream);
    write_bar(length, y, row->threads == 1 ? ONE_THREAD : MANY_THREADS, stream);
    (void)fprintf(
        stream, "<path d=\"M%.1f %dh%.1f\" stroke=\"#222\"/><text x=\"%.1f\" y=\"%d\">%s</text>\n",
        PLOT_LEFT + length - whisker, y + BAR / 2, 2 * whisker, PLOT_LEFT + length + whisker + 6,
        baseline, lb_label_count(row->rate).text);
}

void write_chart(const bench_report *result, FILE *stream) {
    double longest = 1;
    int bottom = TOP;
    for (size_t i = 0; i < result->row_count; i++) {
        const bench_row *row = &result->rows[i];
        longest = fmax(longest, fmax(row->rate * (1 + fmin(row->spread, 1)), row->limit));
        bottom += starts_a_size(result, i) ? 2 * LINE : LINE;
    }
    write_heading(result, bottom + FOOT, stream);
    write_axis(longest, bottom, stream);
    int y = TOP;
    for (size_t i = 0; i < result->row_count; i++, y += LINE) {
        const bench_row *row = &result->rows[i];
        if (starts_a_size(result, i)) {
            (void)fprintf(stream,
                          "<text x=\"20\" y=\"%d\" font-weight=\"bold\">%" PRId64 "x%" PRId64
                          "</text>\n",
                          y + BAR, row->asked_size.width, row->asked_size.height);
            y += LINE;
        }
        write_row(row, PLOT_WIDTH / longest, y, stream);
    }
    (void)fputs("</svg>\n", stream);
}
