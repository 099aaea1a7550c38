/* "x = 3, y = 3, rule = B3/S23", in any order, spacing and letter case. */
#include "base/arith.h"
#include "format/notes.h"
#include "format/pen.h"
#include "format/rle.h"

enum { MAX_PAIRS = 32 };

/* Removes "key =" from `line` and returns the key; empty, with nothing removed, if there is none.
 */
static lb_span take_key(lb_span *line) {
    lb_span rest = lb_span_trim_start(*line);
    size_t length = 0;
    while (lb_is_letter(lb_span_at(rest, length))) length++;
    lb_span key = lb_span_take(&rest, length);
    rest = lb_span_trim_start(rest);
    if (length == 0 || !lb_span_skip(&rest, "=")) return lb_span_of("");
    *line = lb_span_trim_start(rest);
    return key;
}

bool lb_rle_is_header(lb_span line) {
    lb_span key = take_key(&line);
    return lb_span_is(key, "x") || lb_span_is(key, "y") || lb_span_is(key, "rule");
}

static bool starts_body(lb_span word) {
    return lb_span_has_any(word, "$!") ||
           (lb_span_count(word, "0123456789bo") == word.size && lb_span_has_any(word, "o"));
}

/* A rule may hold blanks and commas ("B3 / S23:T10, 8"), so it runs on until something else starts:
 * another key, a comment, or a body that was pasted onto the header's line. */
static lb_span rule_at(lb_span line) {
    lb_span rule = line, rest = line;
    lb_span_take_word(&rest);
    for (;;) {
        rule.size = line.size - rest.size;
        lb_span word = lb_span_take_word(&rest), from_word = {word.start, word.size + rest.size};
        if (word.size == 0 || *word.start == '#' || starts_body(word) || take_key(&from_word).size)
            break;
    }
    for (rest = rule; lb_span_has_any(rest, ",");) {
        lb_span_take(&rest, lb_span_count_until(rest, ",") + 1);
        lb_span from_comma = {rest.start, line.size - (size_t)(rest.start - line.start)};
        if (rest.size == 0 || take_key(&from_comma).size)
            return (lb_span){rule.start, rule.size - rest.size - 1};
    }
    return rule;
}

static lb_status read_rule(lb_reader *reader, lb_span line) {
    lb_span rule = rule_at(line);
    if (rule.size == 0) return lb_reader_fail(reader, LB_ERROR_FORMAT, "the rule is empty");
    LB_TRY(lb_reader_state_rule(reader, lb_span_trim(rule), lb_scanner_column(&reader->text)));
    reader->rule.is_final = true;
    reader->text.cursor += rule.size;
    return LB_OK;
}

static lb_status read_size(lb_reader *reader, lb_span line, int64_t *size) {
    lb_span integer = lb_span_take_integer(&line);
    if (integer.size && !lb_span_to_int64(integer, size)) return lb_pen_out_of_range(reader);
    *size = lb_max(*size, 0);
    reader->text.cursor = line.start;
    if (integer.size && (line.size == 0 || lb_span_blank(line) || lb_span_count(line, ",;")))
        return LB_OK;
    return lb_reader_unexpected(reader, "in the header: x and y are whole numbers");
}

/* Before the rule, an unknown key might be the rule's, mistyped. */
static lb_status pass_unknown(lb_reader *reader, lb_span key, lb_span line) {
    int shown = (int)lb_min((int64_t)key.size, 32);
    if (!reader->rule.is_final) {
        reader->text.cursor = key.start;
        return lb_reader_fail(reader, LB_ERROR_FORMAT,
                              "unknown key '%.*s' in the header: it takes x, y and rule", shown,
                              key.start);
    }
    reader->text.cursor += lb_span_count_until(line, ", \t");
    return lb_reader_warn(reader, "the header's '%.*s' is ignored", shown, key.start);
}

lb_status lb_rle_read_header(lb_reader *reader) {
    lb_body *body = &reader->pattern->body;
    for (int pairs = 0; pairs < MAX_PAIRS; pairs++) {
        int next;
        LB_TRY(lb_notes_skip(reader, &next));
        lb_span line = lb_scanner_peek_line(&reader->text);
        lb_span key = take_key(&line);
        if (key.size == 0) return LB_OK;
        reader->text.cursor = line.start;
        if (lb_span_is(key, "x"))
            LB_TRY(read_size(reader, line, &body->header_width));
        else if (lb_span_is(key, "y"))
            LB_TRY(read_size(reader, line, &body->header_height));
        else if (lb_span_is(key, "rule"))
            LB_TRY(read_rule(reader, line));
        else
            LB_TRY(pass_unknown(reader, key, line));
        next = lb_scanner_skip_blanks(&reader->text);
        reader->text.cursor += next == ',' || next == ';';
    }
    return lb_reader_fail(reader, LB_ERROR_FORMAT, "the header has too many keys");
}
