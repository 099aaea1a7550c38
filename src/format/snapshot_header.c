/* A snapshot's header and checksums. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/error.h"
#include "base/limits.h"
#include "format/snapshot.h"
#include "format/snapshot_internal.h"
#include "format/unicode.h"

_Static_assert(XXH_VERSION_NUMBER >= 800, "XXH3's values are stable from xxHash 0.8.0");

static const uint8_t SIGNATURE[8] = {0x89, 'L', 'B', 'S', '\r', '\n', 0x1a, '\n'};

enum { VERSION = 1, TWISTED_SIDES = 1, LARGEST_HEADER = 16 << 20, CHECKSUM_SIZE = 8 };

/* The fields' offsets. */
enum {
    VERSION_AT = 8,
    SIZE_AT = 12,
    WIDTH_AT = 16,
    HEIGHT_AT = 24,
    SHIFT_X_AT = 32,
    SHIFT_Y_AT = 40,
    BORDER_AT = 48,
    FLAGS_AT = 52,
    TEXTS_AT = 56
};

/* The texts, in order. Each ends with a zero byte. */
enum { GENERATION, RULE, NAME, AUTHOR, COMMENTS, TEXT_COUNT };

static void put(uint8_t *at, uint64_t value, int size) {
    for (int i = 0; i < size; i++) at[i] = (uint8_t)(value >> 8 * i);
}

static uint64_t get(const uint8_t *at, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++) value |= (uint64_t)at[i] << 8 * i;
    return value;
}

static uint64_t checksum(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t lb_snapshot_block_checksum(const lb_snapshot_layout *layout, int64_t row, int64_t block,
                                    const uint64_t *stored) {
    uint64_t number = (uint64_t)(row * layout->row_blocks + block);
    size_t words = lb_words_for(lb_snapshot_block_width(layout, block));
    return checksum(stored, words * sizeof *stored, layout->header_checksum + number);
}

static lb_snapshot_layout layout_for(const lb_topology *topology, const uint8_t *header,
                                     size_t size) {
    int64_t blocks = lb_ceil_div(topology->width, LB_SNAPSHOT_BLOCK_CELLS);
    return (lb_snapshot_layout){
        .grid = lb_topology_grid(topology),
        .header_size = size,
        .header_checksum = get(header + size - CHECKSUM_SIZE, CHECKSUM_SIZE),
        .row_size = (lb_words_for(topology->width) + (size_t)blocks) * sizeof(uint64_t),
        .row_blocks = blocks};
}

static void put_topology(uint8_t *header, const lb_topology *topology) {
    put(header + WIDTH_AT, (uint64_t)topology->width, 8);
    put(header + HEIGHT_AT, (uint64_t)topology->height, 8);
    put(header + SHIFT_X_AT, (uint64_t)topology->shift_x, 8);
    put(header + SHIFT_Y_AT, (uint64_t)topology->shift_y, 8);
    put(header + BORDER_AT, topology->border, 4);
    put(header + FLAGS_AT, topology->twisted_sides ? TWISTED_SIDES : 0, 4);
}

lb_status lb_snapshot_encode_header(const lb_pattern *pattern, lb_snapshot_layout *layout,
                                    uint8_t **header, lb_error *error) {
    *header = NULL;
    lb_topology topology = pattern->topology;
    LB_TRY(lb_topology_normalise(&topology, error));
    if (!lb_topology_is_finite(&topology))
        return lb_fail(error, LB_ERROR_ARGUMENT, "a snapshot needs a finite grid; use .mc instead");
    lb_big_text generation = lb_big_format(pattern->generation);
    const char *texts[TEXT_COUNT] = {
        generation.text, pattern->rule.name, lb_pattern_text(pattern, LB_PATTERN_NAME),
        lb_pattern_text(pattern, LB_PATTERN_AUTHOR), lb_pattern_text(pattern, LB_PATTERN_COMMENTS)};
    size_t size = TEXTS_AT;
    for (int i = 0; i < TEXT_COUNT; i++) size += strlen(texts[i]) + 1;
    size = (size + 7) / 8 * 8 + CHECKSUM_SIZE;
    if (size > LARGEST_HEADER)
        return lb_fail(error, LB_ERROR_LIMIT, "a snapshot's comments are limited to 16 MiB");

    uint8_t *bytes = calloc(size, 1);
    if (!bytes) return lb_fail_memory(error);
    memcpy(bytes, SIGNATURE, sizeof SIGNATURE);
    put(bytes + VERSION_AT, VERSION, 4);
    put(bytes + SIZE_AT, size, 4);
    put_topology(bytes, &topology);
    char *next = (char *)bytes + TEXTS_AT;
    for (int i = 0; i < TEXT_COUNT; i++) next = stpcpy(next, texts[i]) + 1;
    put(bytes + size - CHECKSUM_SIZE, checksum(bytes, size - CHECKSUM_SIZE, 0), CHECKSUM_SIZE);
    *layout = layout_for(&topology, bytes, size);
    *header = bytes;
    return LB_OK;
}

/* A signature that is cut short or has one wrong byte counts, so that the damage is named. */
bool lb_snapshot_recognises(const void *start, size_t size) {
    size_t matches = 0;
    for (size_t i = 0; i < size && i < sizeof SIGNATURE; i++)
        matches += ((const uint8_t *)start)[i] == SIGNATURE[i];
    return matches + 1 >= sizeof SIGNATURE || (size >= 4 && memcmp(start, SIGNATURE, 4) == 0);
}

static lb_status damaged(const char *cause, lb_error *error) {
    return lb_fail(error, LB_ERROR_FORMAT, "the snapshot's header is damaged: %s", cause);
}

lb_status lb_snapshot_decode_preamble(const uint8_t *preamble, size_t *header_size,
                                      lb_error *error) {
    if (memcmp(preamble, SIGNATURE, sizeof SIGNATURE) != 0)
        return damaged("its signature is wrong", error);
    uint64_t version = get(preamble + VERSION_AT, 4);
    if (version == 0) return damaged("its version is 0", error);
    if (version > VERSION)
        return lb_fail(error, LB_ERROR_UNSUPPORTED,
                       "the snapshot has format version %" PRIu64
                       ", and this release reads up to version %d: "
                       "it needs a newer lifebench, or is damaged",
                       version, VERSION);
    *header_size = get(preamble + SIZE_AT, 4);
    if (*header_size <= TEXTS_AT + CHECKSUM_SIZE || *header_size > LARGEST_HEADER ||
        *header_size % 8)
        return damaged("its size is impossible", error);
    return LB_OK;
}

static lb_status get_topology(const uint8_t *header, lb_topology *topology, lb_error *error) {
    *topology = (lb_topology){.border = (lb_border)get(header + BORDER_AT, 4),
                              .width = (int64_t)get(header + WIDTH_AT, 8),
                              .height = (int64_t)get(header + HEIGHT_AT, 8),
                              .shift_x = (int64_t)get(header + SHIFT_X_AT, 8),
                              .shift_y = (int64_t)get(header + SHIFT_Y_AT, 8),
                              .twisted_sides = get(header + FLAGS_AT, 4) & TWISTED_SIDES};
    lb_error cause;
    if (lb_topology_normalise(topology, &cause) != LB_OK) return damaged(cause.message, error);
    uint8_t canonical[TEXTS_AT];
    put_topology(canonical, topology);
    if (!lb_topology_is_finite(topology) ||
        memcmp(canonical + WIDTH_AT, header + WIDTH_AT, TEXTS_AT - WIDTH_AT) != 0)
        return damaged("its grid is impossible", error);
    return LB_OK;
}

static bool find_texts(const uint8_t *header, size_t size, const char *texts[TEXT_COUNT]) {
    const char *next = (const char *)header + TEXTS_AT,
               *end = (const char *)header + size - CHECKSUM_SIZE;
    for (int i = 0; i < TEXT_COUNT; i++) {
        texts[i] = next;
        next = memchr(next, 0, (size_t)(end - next));
        if (!next) return false;
        next++;
    }
    return true;
}

/* Another program may have written the text, so it is cleaned as a text format's would be. Each of
 * `line_ends` is kept. */
static lb_status copy_text(const char *text, const char *line_ends, char **copy, lb_error *error) {
    if (!*text) return LB_OK;
    char *out = *copy = malloc(LB_UTF8_GROWTH * strlen(text) + 1);
    if (!out) return lb_fail_memory(error);
    do {
        size_t length = strcspn(text, line_ends);
        out += lb_utf8_clean(text, length, out);
        text += length;
        *out++ = *text;
    } while (*text++);
    return LB_OK;
}

lb_status lb_snapshot_decode_header(const uint8_t *header, size_t size, lb_snapshot_layout *layout,
                                    lb_pattern *pattern, lb_error *error) {
    if (get(header + size - CHECKSUM_SIZE, CHECKSUM_SIZE) !=
        checksum(header, size - CHECKSUM_SIZE, 0))
        return damaged("it fails its checksum", error);
    LB_TRY(get_topology(header, &pattern->topology, error));
    *layout = layout_for(&pattern->topology, header, size);

    const char *texts[TEXT_COUNT];
    if (!find_texts(header, size, texts)) return damaged("a text has no end", error);
    if (lb_big_parse_decimal(texts[GENERATION], strlen(texts[GENERATION]), LB_MAX_NUMBER_LOG2,
                             &pattern->generation) != LB_OK ||
        lb_big_sign(pattern->generation) < 0)
        return damaged("its generation is not a count", error);
    lb_error cause;
    if (lb_rule_parse(texts[RULE], &pattern->rule, NULL, &cause) != LB_OK)
        return lb_fail(
            error, cause.status == LB_ERROR_UNSUPPORTED ? LB_ERROR_UNSUPPORTED : LB_ERROR_FORMAT,
            "%s", cause.message);
    pattern->positioned = true;
    LB_TRY(copy_text(texts[NAME], "", &pattern->name, error));
    LB_TRY(copy_text(texts[AUTHOR], "", &pattern->author, error));
    return copy_text(texts[COMMENTS], "\n", &pattern->comments, error);
}
