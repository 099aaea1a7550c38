#include "format/save.h"

#include "base/safe_file.h"
#include "format/registry.h"

typedef struct choice {
    const lb_format *format;
    bool gzipped;
} choice;

/* Removes the last extension, with its dot, and returns it without. */
static lb_span take_extension(lb_span *name) {
    size_t start = name->size;
    while (start > 0 && name->start[start - 1] != '.') start--;
    lb_span extension = {name->start + start, name->size - start};
    name->size = start > 0 ? start - 1 : 0;
    return extension;
}

/* `name` is a path, or else an extension without its dot. */
static lb_status choose(const char *name, bool is_path, const lb_topology *topology, choice *chosen,
                        lb_error *error) {
    lb_span rest = lb_span_of(name), extension = take_extension(&rest);
    chosen->gzipped = lb_span_is(extension, "gz");
    if (chosen->gzipped) extension = take_extension(&rest);
    const lb_format *format = chosen->format = lb_format_named(extension);
    if (!format || (is_path && (format->streams_only || extension.start == name)) ||
        (format->is_snapshot && chosen->gzipped))
        return lb_fail(error, LB_ERROR_ARGUMENT,
                       "unknown format: patterns are saved as .rle, .mc, .cells or .lif (each also "
                       "with .gz), or as .lbs");
    if (format->is_snapshot && !lb_topology_is_finite(topology))
        return lb_fail(error, LB_ERROR_ARGUMENT,
                       "a .lbs snapshot holds a finite grid; save an unbounded universe as .mc");
    return LB_OK;
}

static lb_status write_stream(const lb_pattern *pattern, choice chosen, FILE *stream,
                              uint64_t max_memory, lb_error *error) {
    lb_writer writer = {.pattern = pattern, .max_memory = max_memory, .error = error};
    LB_TRY(lb_sink_open(&writer.out, stream, chosen.gzipped, error));
    return lb_sink_close(&writer.out, chosen.format->write(&writer));
}

lb_status lb_format_save(const lb_pattern *pattern, const char *path, uint64_t max_memory,
                         lb_error *error) {
    choice chosen;
    lb_safe_file file;
    LB_TRY(choose(path, true, &pattern->topology, &chosen, error));
    LB_TRY(lb_safe_file_open(&file, path, error));
    return lb_safe_file_close(&file, write_stream(pattern, chosen, file.stream, max_memory, error),
                              error);
}

lb_status lb_format_save_stream(const lb_pattern *pattern, const char *format, FILE *stream,
                                uint64_t max_memory, lb_error *error) {
    choice chosen;
    LB_TRY(choose(format, false, &pattern->topology, &chosen, error));
    return write_stream(pattern, chosen, stream, max_memory, error);
}

lb_status lb_format_check_save(const lb_topology *topology, const char *path, lb_error *error) {
    choice chosen;
    LB_TRY(choose(path, true, topology, &chosen, error));
    return lb_safe_file_check(path, error);
}
