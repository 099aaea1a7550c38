#include <lifebench/lifebench.h>

enum { WIDTH = 8, HEIGHT = 5 };

int main(void) {
    uint8_t cells[HEIGHT][WIDTH] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    lb_rect grid = {-(WIDTH / 2), -(HEIGHT / 2), WIDTH, HEIGHT};
    lb_universe_options options = {.struct_size = sizeof options, .width = WIDTH, .height = HEIGHT};
    lb_universe *universe = NULL;
    lb_error error;

    int failed = lb_universe_create(NULL, &options, &universe, &error) ||
                 lb_universe_write(universe, grid, &cells[0][0], WIDTH, &error) ||
                 lb_universe_advance(universe, 8, NULL, NULL, &error) ||
                 lb_universe_read(universe, grid, &cells[0][0], WIDTH, &error);
    lb_universe_destroy(universe);
    if (failed) puts(error.message);

    for (int y = 0; !failed && y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) putchar(cells[y][x] ? 'O' : '.');
        putchar('\n');
    }
    return failed;
}
