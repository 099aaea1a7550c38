/* lifebench: Conway's Game of Life and its relatives, on finite grids and the unbounded plane.
 *
 * A pattern is an immutable value read from a file; a universe is a running copy of one.
 *
 * Errors. A call that can fail returns a status and, unless `error` is NULL, fills it. The library
 * never prints or exits, and a failed call leaves nothing for the caller to free.
 *
 * Ownership. What a call hands back through a pointer to a handle is the caller's, to give to the
 * matching destroy call, which accepts NULL. Arguments are only borrowed during a call. Returned
 * strings belong to the handle they came from, or are static if there is none.
 *
 * Threads. There is no global state. A pattern may be read from any number of threads. A universe
 * serves one call at a time; different universes may run at once.
 *
 * Growth. A struct that starts with `struct_size` may gain fields at its end. Zero it, set
 * `struct_size` to its sizeof, then set what you need: zero is always the default, and a NULL
 * options pointer means all defaults. Enums may gain values.
 *
 * Coordinates are Golly's: x grows to the right, y downwards, and a w by h grid starts at
 * (-(w / 2), -(h / 2)). */
#ifndef LIFEBENCH_LIFEBENCH_H
#define LIFEBENCH_LIFEBENCH_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#if defined(__GNUC__)
#define LB_API __attribute__((visibility("default")))
#else
#define LB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The release of the library in use, as "major.minor.patch". */
LB_API const char *lb_version(void);

/* ---- Errors and shared types ---- */

typedef enum lb_status {
    LB_OK = 0,
    LB_ERROR_ARGUMENT = 1,    /* an argument or option is wrong */
    LB_ERROR_FORMAT = 2,      /* a pattern is malformed or damaged */
    LB_ERROR_UNSUPPORTED = 3, /* well formed, but not something that can run here */
    LB_ERROR_LIMIT = 4,       /* past a stated limit */
    LB_ERROR_MEMORY = 5,      /* out of memory, or past `max_memory` */
    LB_ERROR_READ = 6,        /* an input could not be opened or read */
    LB_ERROR_WRITE = 7,       /* an output could not be written */
    LB_CANCELLED = 8          /* the progress callback asked to stop */
} lb_status;

typedef struct lb_error {
    lb_status status;
    int64_t line;      /* where in a pattern, counted from 1; 0 if nowhere */
    int64_t column;    /* likewise */
    char message[512]; /* the cause, without the file's name or the line */
} lb_error;

typedef struct lb_rect {
    int64_t x, y, width, height;
} lb_rect;

/* Enough room for any count or coordinate in decimal, with its sign and terminator. */
#define LB_NUMBER_SIZE 640

/* Called many times a second during a long job, on the calling thread, with the share that is done
 * (0 to 1). Return nonzero to cancel. It must not touch the handle that is at work. */
typedef int (*lb_progress_fn)(void *context, double fraction);

/* ---- Patterns ---- */

typedef struct lb_pattern lb_pattern;

typedef struct lb_pattern_options {
    size_t struct_size;
    const char *fallback_rule; /* stands in for a rule that would otherwise be refused */
    uint64_t max_memory;       /* bytes; 0 allows most of the memory available */
} lb_pattern_options;

/* Read a pattern from a file, from the rest of a stream, or from memory. The format is told from
 * the content, gzipped or not. A snapshot file stays open, and its cells are read and checked when
 * a universe is made from it. */
LB_API lb_status lb_pattern_load(const char *path, const lb_pattern_options *options,
                                 lb_pattern **pattern, lb_error *error);
LB_API lb_status lb_pattern_load_stream(FILE *stream, const lb_pattern_options *options,
                                        lb_pattern **pattern, lb_error *error);
LB_API lb_status lb_pattern_parse(const void *bytes, size_t size, const lb_pattern_options *options,
                                  lb_pattern **pattern, lb_error *error);

/* A built-in pattern ("glider") or an apgcode ("xq4_153"). LB_ERROR_ARGUMENT if it is neither. */
LB_API lb_status lb_pattern_lookup(const char *name, lb_pattern **pattern, lb_error *error);

/* The name of built-in pattern `index`, or NULL past the last. */
LB_API const char *lb_pattern_builtin(size_t index);

typedef enum lb_pattern_field {
    LB_PATTERN_NAME = 0,
    LB_PATTERN_AUTHOR = 1,
    LB_PATTERN_COMMENTS = 2, /* lines separated by '\n' */
    LB_PATTERN_RULE = 3,     /* without a grid suffix */
    LB_PATTERN_WARNINGS = 4  /* what the user should know about how it was read, a line each */
} lb_pattern_field;

/* UTF-8, and empty if the pattern has none. */
LB_API const char *lb_pattern_text(const lb_pattern *pattern, lb_pattern_field field);

LB_API void lb_pattern_destroy(lb_pattern *pattern);

/* ---- Universes ---- */

typedef struct lb_universe lb_universe;

/* Bits of lb_universe_options.flags. None of them changes a result. */
typedef enum lb_flag {
    LB_NO_PINNING = 1,        /* leave thread placement to the operating system */
    LB_NO_HUGE_PAGES = 2,     /* use ordinary pages */
    LB_NO_CODE_GENERATION = 4 /* never map executable memory, even where that is faster */
} lb_flag;

/* Each field replaces only what it names; the rest comes from the pattern. */
typedef struct lb_universe_options {
    size_t struct_size;
    const char *rule; /* "B36/S23", "HighLife", "B3/S23:T64,64", ... */
    int64_t width;    /* a finite grid: set both or neither */
    int64_t height;
    const char *border; /* torus, dead, alive, reflective, klein, cross-surface or sphere */
    const char *x;      /* where the pattern's top-left corner goes, in decimal: both or neither */
    const char *y;
    const char *engine;  /* auto, dense, sparse or hashlife */
    const char *backend; /* auto, or a name from lb_backend_name */
    uint64_t max_memory; /* bytes; 0 allows most of the memory available */
    int64_t tile_width;  /* the dense engine's tile, in cells; 0 derives it from the caches */
    int64_t tile_height;
    int32_t depth;   /* generations per pass over memory; 0 derives it from the caches */
    int32_t threads; /* 0 means the cores that the process may use */
    uint64_t flags;
} lb_universe_options;

/* A universe that holds a copy of `pattern`, or no live cell if that is NULL. */
LB_API lb_status lb_universe_create(const lb_pattern *pattern, const lb_universe_options *options,
                                    lb_universe **universe, lb_error *error);

/* A universe filled at random. A cell depends on `density` (0 to 1), `seed` and its coordinates
 * alone. With no grid the soup is 256 by 256: a torus, or on the plane if `engine` asks for it. */
LB_API lb_status lb_universe_create_soup(double density, uint64_t seed,
                                         const lb_universe_options *options, lb_universe **universe,
                                         lb_error *error);

LB_API void lb_universe_destroy(lb_universe *universe);

/* Advance by a number of generations; the text form takes "1000", "3e31" or "2^100". `progress`
 * may be NULL. After a failure or LB_CANCELLED the universe is valid at some whole generation
 * between the start and the goal, and can be saved or advanced again. */
LB_API lb_status lb_universe_advance(lb_universe *universe, uint64_t generations,
                                     lb_progress_fn progress, void *context, lb_error *error);
LB_API lb_status lb_universe_advance_text(lb_universe *universe, const char *generations,
                                          lb_progress_fn progress, void *context, lb_error *error);

typedef enum lb_quantity {
    LB_GENERATION = 0,
    LB_POPULATION = 1,
    LB_BOUNDS_X = 2, /* the smallest rectangle around the live cells; all 0 if there is none */
    LB_BOUNDS_Y = 3,
    LB_BOUNDS_WIDTH = 4,
    LB_BOUNDS_HEIGHT = 5
} lb_quantity;

/* A quantity as an integer (LB_ERROR_LIMIT if it needs more than 64 bits), or in decimal. */
LB_API lb_status lb_universe_get(lb_universe *universe, lb_quantity quantity, int64_t *value,
                                 lb_error *error);
LB_API lb_status lb_universe_get_text(lb_universe *universe, lb_quantity quantity, char *text,
                                      size_t size, lb_error *error);

/* A hash of the live cells' coordinates alone: equal across engines, back ends and machines. */
LB_API lb_status lb_universe_digest(lb_universe *universe, uint64_t *digest, lb_error *error);

/* Copy the cells of `area` out or in, a byte each (0 dead, 1 alive), rows `stride` bytes apart.
 * Cells outside a finite grid read as dead; writing there is LB_ERROR_ARGUMENT. */
LB_API lb_status lb_universe_read(lb_universe *universe, lb_rect area, uint8_t *cells,
                                  size_t stride, lb_error *error);
LB_API lb_status lb_universe_write(lb_universe *universe, lb_rect area, const uint8_t *cells,
                                   size_t stride, lb_error *error);

typedef struct lb_viewport {
    size_t struct_size;
    const char *x; /* the top-left cell, in decimal; NULL is 0 */
    const char *y;
    int32_t zoom;  /* a pixel covers 2^zoom by 2^zoom cells */
    int32_t width; /* in pixels */
    int32_t height;
} lb_viewport;

/* Fill width * height bytes, row after row, with each pixel's density: 0 if it has no live cell,
 * else 1 to 255. Zoom 0 is exact; above it the picture may be shifted by less than a pixel. */
LB_API lb_status lb_universe_shade(lb_universe *universe, const lb_viewport *viewport,
                                   uint8_t *shades, lb_error *error);

/* How a universe runs. The strings last until the next call that changes it. */
typedef struct lb_universe_info {
    size_t struct_size;
    const char *rule;    /* canonical, without a grid suffix */
    const char *suffix;  /* Golly's name for the grid, such as ":T64,64"; empty on the plane */
    const char *border;  /* "none" on the plane */
    lb_rect grid;        /* a side is 0 where the universe is unbounded */
    const char *engine;  /* the one at work, never "auto" */
    const char *backend; /* likewise */
    int64_t tile_width;  /* these three are 0 unless the engine steps a grid in tiles */
    int64_t tile_height;
    int32_t depth;
    int32_t threads; /* how many the last advance used, or the next will */
    int32_t pinned;  /* nonzero if the library binds those threads to processors */
} lb_universe_info;

/* Fills `info`, whose `struct_size` the caller sets. */
LB_API lb_status lb_universe_describe(const lb_universe *universe, lb_universe_info *info,
                                      lb_error *error);

/* Save in the format that the extension names: .rle, .mc, .cells or .lif (each also with .gz), or
 * .lbs. The file is replaced whole, or on failure not at all. */
LB_API lb_status lb_universe_save(lb_universe *universe, const char *path, lb_error *error);

/* Write to a stream and flush it. `format` is an extension without its dot, or "text": bare rows of
 * '.' and 'O'. */
LB_API lb_status lb_universe_save_stream(lb_universe *universe, const char *format, FILE *stream,
                                         lb_error *error);

/* Before a long run: fails as lb_universe_save would for an unknown format, one that cannot hold
 * this universe's grid, or a path that cannot be written. It changes no file. */
LB_API lb_status lb_universe_check_save(const lb_universe *universe, const char *path,
                                        lb_error *error);

/* ---- This machine ---- */

/* The name of back end `index` of those that can run here, slowest first, or NULL past the last. */
LB_API const char *lb_backend_name(size_t index);

typedef struct lb_machine_info {
    size_t struct_size;
    char processor[128];
    const char *architecture;    /* "x86_64", "aarch64", ... */
    const char *instruction_set; /* the kernel build that "auto" picks, such as "neon-sha3" */
    const char *compiler;        /* these three describe the library's build */
    const char *compiler_flags;
    const char *commit;
    uint64_t l1_bytes; /* one data cache of each level; 0 if unknown */
    uint64_t l2_bytes;
    uint64_t l3_bytes;
    uint64_t memory_bytes; /* available to this process now */
    int32_t packages;      /* these four count what this process may use */
    int32_t numa_nodes;
    int32_t cores;
    int32_t hardware_threads;
} lb_machine_info;

/* Fills `info`, whose `struct_size` the caller sets. */
LB_API lb_status lb_machine_describe(lb_machine_info *info, lb_error *error);

typedef struct lb_machine_limits {
    size_t struct_size;
    double logic_per_second; /* vector logic operations, all threads together */
    double bytes_per_second; /* copied from memory to memory, all threads together */
    double gates_per_cell;   /* logic operations that B3/S23 needs on this back end */
    int32_t cells_per_vector;
} lb_machine_limits;

/* Times the hardware for a fraction of a second and fills `limits`, whose `struct_size` the caller
 * sets. No B3/S23 rate can pass logic_per_second * cells_per_vector / gates_per_cell. */
LB_API lb_status lb_machine_measure(const char *backend, int32_t threads, lb_machine_limits *limits,
                                    lb_error *error);

#ifdef __cplusplus
}
#endif

#include <lifebench/analysis.h>

#endif
