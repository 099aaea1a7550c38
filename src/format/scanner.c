#include "format/scanner.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    CHUNK = 2 * LB_LOOKAHEAD,
    BUFFER_SIZE = LB_LOOKAHEAD + CHUNK + 1,
    UTF16_CHUNK = 1 << 12,
    LONGEST_BLANK = 3
};

/* Without a byte-order mark, the first character gives UTF-16 away: it is always ASCII. */
static void detect_utf16(lb_scanner *scanner) {
    const lb_source *source = scanner->source;
    if (source->magic_size < 2) return;
    const uint8_t *magic = source->magic;
    bool little = lb_source_starts_with(source, "\xff\xfe") || (magic[0] && !magic[1]);
    scanner->utf16.big_endian =
        lb_source_starts_with(source, "\xfe\xff") || (!magic[0] && magic[1]);
    scanner->is_utf16 = little || scanner->utf16.big_endian;
}

static size_t read_chunk(lb_scanner *scanner, char *text) {
    uint8_t units[UTF16_CHUNK];
    uint8_t *bytes = scanner->is_utf16 ? units : (uint8_t *)text;
    size_t size = scanner->is_utf16 ? UTF16_CHUNK : CHUNK, count;
    if (lb_source_read(scanner->source, bytes, size, &count, &scanner->failure) != LB_OK) count = 0;
    scanner->ended = count < size;
    return scanner->is_utf16 ? lb_utf16_convert(&scanner->utf16, units, count, text) : count;
}

/* CR LF and a bare CR become LF. So does the CR CR LF of a file that was converted twice. */
static size_t unify_line_ends(lb_scanner *scanner, char *text, size_t size) {
    if (!scanner->after_cr && !memchr(text, '\r', size)) return size;
    if (scanner->buffer_offset == 0 && memmem(text, size, "\r\r\n", 3)) scanner->drops_cr = true;
    bool after_cr = scanner->after_cr, drops_cr = scanner->drops_cr;
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        bool is_cr = text[i] == '\r';
        bool dropped = drops_cr ? is_cr : after_cr && text[i] == '\n';
        text[kept] = (char)(is_cr ? '\n' : text[i]);
        kept += !dropped;
        after_cr = is_cr;
    }
    scanner->after_cr = after_cr;
    return kept;
}

void lb_scanner_fill(lb_scanner *scanner) {
    size_t size = (size_t)(scanner->end - scanner->cursor);
    scanner->buffer_offset = lb_scanner_offset(scanner);
    memmove(scanner->buffer, scanner->cursor, size);
    while (size < LB_LOOKAHEAD && !scanner->ended) {
        char *fresh = scanner->buffer + size;
        size += unify_line_ends(scanner, fresh, read_chunk(scanner, fresh));
    }
    scanner->buffer[size] = '\0';
    scanner->cursor = scanner->buffer;
    scanner->end = scanner->buffer + size;
}

lb_status lb_scanner_open(lb_scanner *scanner, lb_source *source, lb_error *error) {
    char *buffer = malloc(BUFFER_SIZE);
    if (!buffer) return lb_fail_memory(error);
    *scanner = (lb_scanner){
        .cursor = buffer, .end = buffer, .line = 1, .source = source, .buffer = buffer};
    detect_utf16(scanner);
    lb_span start = lb_scanner_ahead(scanner, LB_LOOKAHEAD);
    lb_span_skip(&start, "\xef\xbb\xbf");
    scanner->cursor = start.start;
    scanner->line_offset = lb_scanner_offset(scanner);
    return LB_OK;
}

void lb_scanner_close(lb_scanner *scanner) { free(scanner->buffer); }

int lb_scanner_skip_blanks(lb_scanner *scanner) {
    for (;;) {
        while (*scanner->cursor == ' ') scanner->cursor++;
        size_t blank = lb_span_blank(lb_scanner_ahead(scanner, LONGEST_BLANK));
        if (blank == 0) return lb_scanner_peek(scanner);
        scanner->cursor += blank;
    }
}

int lb_scanner_peek_past_blanks(lb_scanner *scanner) {
    lb_span rest = lb_span_trim_start(lb_scanner_ahead(scanner, LB_LOOKAHEAD));
    return rest.size == 0 && !scanner->ended ? ' ' : lb_span_at(rest, 0);
}

lb_span lb_scanner_peek_line(lb_scanner *scanner) {
    lb_span ahead = lb_scanner_ahead(scanner, LB_LOOKAHEAD);
    return lb_span_take_line(&ahead);
}
