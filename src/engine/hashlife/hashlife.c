#include "engine/hashlife/hashlife.h"

#include <stdlib.h>

#include "base/error.h"

/* A shorter first step would only walk the tree more often. */
enum { FIRST_STRIDE_LOG2 = 8 };

/* This part of the limit is kept from the store, so that a question about the cells can usually be
 * answered without giving up futures. */
enum { SPARE_DIVISOR = 16 };

static void destroy(lb_engine *engine) {
    lb_hashlife *self = (lb_hashlife *)engine;
    lb_store_release(&self->store);
    free(self);
}

static const lb_engine_ops OPS = {.advance = lb_hashlife_advance,
                                  .cells = lb_hashlife_cells,
                                  .write = lb_hashlife_write,
                                  .read = lb_hashlife_read,
                                  .summarise = lb_hashlife_summarise,
                                  .shade = lb_hashlife_shade,
                                  .destroy = destroy};

static void set_rule(lb_hashlife *self, const lb_engine_config *config) {
    lb_rule phases[2];
    self->alternates = lb_rule_plane_phases(&config->rule, phases) == 2;
    self->parity = self->alternates && config->odd_generation ? LB_QUAD_ODD : 0;
    lb_circuit_init(&self->circuits[0], &phases[0]);
    lb_circuit_init(&self->circuits[1], &phases[1]);
    int64_t kind = lb_max(self->circuits[0].kind, self->circuits[1].kind);
    self->advance_square = lb_square_kernels_for(config->isa)->advance[kind];
}

lb_status lb_hashlife_create(const lb_engine_config *config, const lb_cells *cells,
                             lb_engine **engine, lb_error *error) {
    lb_hashlife *self = calloc(1, sizeof *self);
    if (!self) return lb_fail_memory(error);
    self->engine = (lb_engine){.ops = &OPS, .name = "hashlife", .threads = 1};
    self->max_memory = config->max_memory;
    self->stride_limit_log2 = FIRST_STRIDE_LOG2;
    set_rule(self, config);

    uint64_t spare = lb_hashlife_spare_bytes(self);
    bool huge_pages = !(config->flags & LB_NO_HUGE_PAGES);
    lb_status status = lb_store_init(&self->store, spare - spare / SPARE_DIVISOR, huge_pages)
                           ? lb_hashlife_import(self, cells, error)
                           : lb_hashlife_fail_memory(self, error);
    if (status == LB_OK)
        *engine = &self->engine;
    else
        destroy(&self->engine);
    return status;
}
