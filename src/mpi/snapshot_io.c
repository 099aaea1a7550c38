/* Snapshots through MPI-IO. A band is one contiguous range of the file, so each rank goes at its
 * own pace, and no rows pass through the leader. */
#include <errno.h>
#include <mpi.h>
#include <string.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/error.h"
#include "mpi/share.h"
#include "mpi/team.h"

typedef struct transfer {
    const share *own;
    const lb_snapshot_layout *layout;
    bool writing;
    MPI_File file;
} transfer;

static lb_status fail_io(const transfer *job, const char *cause, lb_error *error) {
    if (job->writing) return lb_fail(error, LB_ERROR_WRITE, "cannot write: %s", cause);
    return lb_fail(error, LB_ERROR_READ, "cannot read: %s", cause);
}

static lb_status check(const transfer *job, int code, lb_error *error) {
    if (code == MPI_SUCCESS) return LB_OK;
    char cause[MPI_MAX_ERROR_STRING];
    int length;
    MPI_Error_string(code, cause, &length);
    return fail_io(job, cause, error);
}

/* Open MPI reports a full disk as a success that moved too little. */
static lb_status move_words(const transfer *job, int64_t first_row, int64_t rows, lb_error *error) {
    MPI_Offset offset = (MPI_Offset)lb_snapshot_row_offset(job->layout, first_row);
    int wanted = (int)(rows * (int64_t)(job->layout->row_size / sizeof(uint64_t))), moved;
    uint64_t *words = job->own->buffer;
    MPI_Status result;
    LB_TRY(check(job,
                 job->writing
                     ? MPI_File_write_at(job->file, offset, words, wanted, MPI_UINT64_T, &result)
                     : MPI_File_read_at(job->file, offset, words, wanted, MPI_UINT64_T, &result),
                 error));
    MPI_Get_count(&result, MPI_UINT64_T, &moved);
    if (moved == wanted) return LB_OK;
    return fail_io(job, job->writing ? "the disk or the quota may be full" : "the file ends early",
                   error);
}

static lb_status load_rows(const transfer *job, lb_rect rows, lb_error *error) {
    const share *own = job->own;
    int64_t first = rows.y - own->grid.y;
    LB_TRY(move_words(job, first, rows.height, error));
    LB_TRY(lb_snapshot_decode_rows(job->layout, first, rows.height, own->buffer, error));
    return own->engine->ops->write(own->engine, rows, own->buffer,
                                   job->layout->row_size / sizeof(uint64_t), error);
}

static lb_status save_rows(const transfer *job, lb_rect rows, lb_error *error) {
    const share *own = job->own;
    int64_t first = rows.y - own->grid.y;
    lb_cells cells;
    LB_TRY(own->engine->ops->cells(own->engine, &cells, error));
    lb_status status =
        lb_snapshot_encode_rows(job->layout, &cells, first, rows.height, own->buffer, error);
    lb_cells_release(&cells);
    return status == LB_OK ? move_words(job, first, rows.height, error) : status;
}

static lb_status move_band(const transfer *job, lb_error *error) {
    lb_rect band = job->own->band;
    int64_t batch = (int64_t)(job->own->buffer_words * sizeof(uint64_t) / job->layout->row_size);
    for (int64_t y = 0; y < band.height; y += batch) {
        lb_rect rows = {band.x, band.y + y, band.width, lb_min(batch, band.height - y)};
        LB_TRY(job->writing ? save_rows(job, rows, error) : load_rows(job, rows, error));
    }
    return LB_OK;
}

/* A collective open that fails on only some ranks may hang, so each looks for itself first. */
static lb_status check_visible(const transfer *job, const char *path, lb_error *error) {
    if (access(path, job->writing ? W_OK : R_OK) == 0) return LB_OK;
    const char *unshared = "a snapshot must be on a file system that all ranks share";
    return fail_io(job, errno == ENOENT ? unshared : strerror(errno), error);
}

static lb_status run_transfer(transfer *job, const char *path, lb_error *error) {
    LB_TRY(team_agree(check_visible(job, path, error), error));
    int mode = job->writing ? MPI_MODE_WRONLY : MPI_MODE_RDONLY;
    LB_TRY(team_agree(
        check(job, MPI_File_open(MPI_COMM_WORLD, path, mode, MPI_INFO_NULL, &job->file), error),
        error));
    lb_status status = move_band(job, error);
    int synced = job->writing ? MPI_File_sync(job->file) : MPI_SUCCESS,
        closed = MPI_File_close(&job->file);
    if (status == LB_OK) status = check(job, synced != MPI_SUCCESS ? synced : closed, error);
    return team_agree(status, error);
}

lb_status share_load(const share *own, const snapshot_file *file, lb_error *error) {
    return run_transfer(&(transfer){.own = own, .layout = &file->layout}, file->path, error);
}

lb_status share_save(const share *own, const snapshot_file *file, lb_error *error) {
    return run_transfer(&(transfer){.own = own, .layout = &file->layout, .writing = true},
                        file->path, error);
}
