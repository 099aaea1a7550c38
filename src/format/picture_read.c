#include <string.h>

#include "base/arith.h"
#include "format/notes.h"
#include "format/pen.h"
#include "format/picture.h"

enum { OTHER, DEAD, ALIVE };

static const uint8_t MARKS[256] = {
    ['.'] = DEAD,  ['0'] = DEAD,  ['-'] = DEAD,  ['_'] = DEAD,  ['b'] = DEAD,
    ['O'] = ALIVE, ['o'] = ALIVE, ['*'] = ALIVE, ['X'] = ALIVE, ['x'] = ALIVE,
    ['1'] = ALIVE, ['@'] = ALIVE, ['#'] = ALIVE};

/* What the first rows show. A blank is a dead cell, unless rows that have marks for their dead
 * cells use blanks as well: then these only indent the rows, or space the cells out. */
typedef struct layout {
    bool has_dead_marks, has_blanks, has_neighbours, has_noughts, has_crosses;
    bool indents, spaces_out, spaces_out_ones;
    size_t least_indent, most_indent;
} layout;

typedef struct picture {
    lb_reader *reader;
    lb_pen pen;
    uint8_t marks[sizeof MARKS]; /* without '#', unless the picture uses it */
    bool uses_hashes;
    bool spaced, indented; /* as in "0 1 0" or "0,1,0"; as in "  .O." */
    int64_t tabs;          /* that indent every row; negative before the first */
    int64_t left, width, height;
} picture;

static int mark_at(lb_span text, size_t index) {
    return index < text.size ? MARKS[(uint8_t)text.start[index]] : OTHER;
}

static bool is_separator(int c) { return c == ',' || c == ';'; }

static bool is_comment(int first, bool uses_hashes) {
    return first == '!' || (first == '#' && !uses_hashes);
}

bool lb_picture_uses_hashes(lb_span text) {
    bool found = false;
    while (text.size > 0) {
        lb_span line = lb_span_trim(lb_span_take_line(&text));
        if (lb_span_at(line, 0) == '!') continue;
        if (lb_span_count(line, "#.-_ \t") < line.size) return false;
        found |= lb_span_has_any(line, "#");
    }
    return found;
}

static void study_row(lb_span row, size_t indent, layout *found) {
    bool has_dead_marks = false, has_gaps = false;
    for (size_t i = 0; i < row.size; i++) {
        int mark = mark_at(row, i);
        has_dead_marks |= mark == DEAD;
        has_gaps |= mark == OTHER;
        found->has_neighbours |= mark != OTHER && mark_at(row, i + 1) != OTHER;
    }
    found->has_dead_marks |= has_dead_marks;
    found->has_blanks |= has_gaps || indent > 0;
    found->has_noughts |= lb_span_has_any(row, "Oo");
    found->has_crosses |= lb_span_has_any(row, "Xx");
    found->indents |= has_dead_marks && indent > 0;
    found->spaces_out |= has_dead_marks && has_gaps;
    found->spaces_out_ones |= has_gaps && *row.start == '1';
    if (indent < found->least_indent) found->least_indent = indent;
    if (indent > found->most_indent) found->most_indent = indent;
}

static layout study(lb_span body, bool uses_hashes) {
    layout found = {.least_indent = SIZE_MAX};
    while (body.size > 0) {
        lb_span line = lb_span_take_line(&body), row = lb_span_trim(line);
        if (row.size > 0 && !is_comment(*row.start, uses_hashes))
            study_row(row, (size_t)(row.start - line.start), &found);
    }
    return found;
}

static lb_status choose_layout(picture *state) {
    lb_reader *reader = state->reader;
    lb_span body = lb_scanner_ahead(&reader->text, LB_LOOKAHEAD);
    state->uses_hashes = lb_picture_uses_hashes(body);
    memcpy(state->marks, MARKS, sizeof MARKS);
    if (!state->uses_hashes) state->marks['#'] = OTHER;
    layout found = study(body, state->uses_hashes);
    bool aligned = found.least_indent == found.most_indent;
    state->spaced =
        !found.has_neighbours && (found.spaces_out || (found.spaces_out_ones && aligned));
    state->indented = found.indents || (aligned && (reader->has_block || reader->has_position));
    if (found.has_noughts && found.has_crosses && !found.has_dead_marks && !found.has_blanks)
        return lb_reader_fail(reader, LB_ERROR_FORMAT,
                              "either O or X could be the dead cells: write those as '.'");
    if (state->uses_hashes && lb_picture_uses_hashes(lb_buffer_span(&reader->line)))
        return lb_reader_fail(
            reader, LB_ERROR_FORMAT,
            "the line above could be a comment or cells: start comments with '!'");
    return LB_OK;
}

bool lb_picture_recognises(const lb_reader *reader, lb_span body) {
    if (reader->dialect == LB_LIFE_105) return true;
    /* One bad mark among good ones is a typing error, for the reader to point at. */
    lb_span row = lb_span_trim(lb_span_take_line(&body));
    size_t marks = 0, strangers = 0;
    for (size_t i = 0; i < row.size; i++) {
        marks += mark_at(row, i) != OTHER;
        strangers += mark_at(row, i) == OTHER && lb_is_letter(row.start[i]);
    }
    return mark_at(row, 0) != OTHER && marks > strangers;
}

/* Cells side by side, as many as are at hand. */
static lb_status read_marks(picture *state) {
    lb_scanner *text = &state->reader->text;
    lb_pen *pen = &state->pen;
    const char *cursor = text->cursor;
    int64_t offset = pen->x & 63, count = 0;
    uint64_t word = 0;
    for (uint64_t mark; offset + count < 64 && (mark = state->marks[(uint8_t)cursor[count]]);
         count++)
        word |= mark / ALIVE << count;
    if (state->spaced && count > 1) {
        text->cursor++;
        return lb_reader_unexpected(state->reader, "in a picture whose other cells are spaced out");
    }
    text->cursor += count;
    pen->word |= word << offset;
    return lb_pen_draw(pen, count, false);
}

static lb_status refuse_tab(lb_reader *reader) {
    return lb_reader_fail(reader, LB_ERROR_FORMAT,
                          "a tab has no fixed width: write dead cells as '.'");
}

static lb_status read_indentation(picture *state) {
    lb_scanner *text = &state->reader->text;
    if (state->indented || state->spaced) {
        lb_scanner_skip_blanks(text);
        return LB_OK;
    }
    int64_t tabs = 0;
    for (; lb_scanner_peek(text) == '\t'; text->cursor++) tabs++;
    if (state->tabs < 0) state->tabs = tabs;
    if (tabs == state->tabs) return LB_OK;
    return refuse_tab(state->reader);
}

/* Passes what lies between cells, and counts the dead cells that it stands for. */
static lb_status read_gap(picture *state, int64_t *dead) {
    lb_scanner *text = &state->reader->text;
    bool has_tab = false, has_separator = false;
    for (*dead = 0;; *dead += !state->spaced) {
        size_t size = lb_span_blank(lb_scanner_ahead(text, 4));
        int c = lb_scanner_peek(text);
        if (state->spaced && is_separator(c) && !has_separator && state->pen.x > state->left) {
            has_separator = true;
            size = 1;
        }
        if (size == 0) break;
        has_tab |= c == '\t';
        text->cursor += size;
    }
    if (!has_tab || state->spaced || !MARKS[(uint8_t)*text->cursor]) return LB_OK;
    return refuse_tab(state->reader);
}

static lb_status read_row(picture *state) {
    lb_scanner *text = &state->reader->text;
    LB_TRY(read_indentation(state));
    for (;;) {
        int64_t dead;
        LB_TRY(read_gap(state, &dead));
        int c = lb_scanner_peek(text);
        if (c == '\n' || c == EOF) break;
        if (state->marks[c] == OTHER)
            return lb_reader_unexpected(state->reader, "in a row of cells: use '.' and 'O'");
        if (dead) LB_TRY(lb_pen_draw(&state->pen, dead, false));
        LB_TRY(read_marks(state));
    }
    lb_scanner_end_line(text);
    state->width = lb_max(state->width, state->pen.x - state->left);
    state->height = state->pen.y + 1;
    return lb_pen_move(&state->pen, state->left, state->pen.y + 1);
}

static lb_status start_block(picture *state) {
    lb_reader *reader = state->reader;
    int64_t y;
    reader->starts_block = false;
    if (!lb_big_to_int64(reader->block_x, &state->left) || !lb_big_to_int64(reader->block_y, &y))
        return lb_pen_out_of_range(reader);
    return lb_pen_move(&state->pen, state->left, y);
}

static lb_status read_rows(picture *state) {
    lb_reader *reader = state->reader;
    lb_scanner *text = &reader->text;
    for (int64_t empty_rows = reader->leading_rows;;) {
        while (lb_scanner_end_line(text)) empty_rows++;
        int first = lb_scanner_peek_past_blanks(text);
        if (first == EOF) return LB_OK;
        if (first == '\n') {
            lb_scanner_skip_blanks(text);
        } else if (is_comment(first, state->uses_hashes)) {
            LB_TRY(lb_notes_read_line(reader));
        } else {
            /* Life 1.05 draws an empty row as '.', and passes over empty lines. */
            if (reader->dialect == LB_LIFE_105 || reader->has_block) empty_rows = 0;
            if (reader->starts_block) LB_TRY(start_block(state));
            LB_TRY(lb_pen_move(&state->pen, state->left, state->pen.y + empty_rows));
            empty_rows = 0;
            LB_TRY(read_row(state));
        }
    }
}

lb_status lb_picture_read(lb_reader *reader) {
    picture state = {.reader = reader, .tabs = -1};
    LB_TRY(choose_layout(&state));
    LB_TRY(lb_reader_settle_rule(reader));
    LB_TRY(lb_pen_open(&state.pen, reader));
    LB_TRY(lb_pen_close(&state.pen, read_rows(&state)));
    if (!reader->has_block) return lb_reader_place_body(reader, state.width, state.height);
    reader->pattern->positioned = true;
    return LB_OK;
}
