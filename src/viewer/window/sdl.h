/* SDL2, loaded only when a window is wanted: linking it would make every command load some fifty
 * libraries, and fail to start wherever one is missing. */
#ifndef VIEWER_WINDOW_SDL_H
#define VIEWER_WINDOW_SDL_H

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <lifebench/lifebench.h>

#define SDL_FUNCTIONS(X)      \
    X(ConvertPixels)          \
    X(CreateWindow)           \
    X(DestroyWindow)          \
    X(GetCurrentVideoDriver)  \
    X(GetDisplayUsableBounds) \
    X(GetError)               \
    X(GetModState)            \
    X(GetWindowSize)          \
    X(GetWindowSurface)       \
    X(Init) X(PollEvent) X(PushEvent) X(Quit) X(SetHint) X(UpdateWindowSurface) X(WaitEventTimeout)

typedef struct sdl_library {
#define DECLARE(name) __typeof__(SDL_##name) *(name);
    SDL_FUNCTIONS(DECLARE)
#undef DECLARE
} sdl_library;

/* Loads SDL and connects to the display, or says why not with LB_ERROR_UNSUPPORTED. After success,
 * call its Quit. */
lb_status sdl_start(sdl_library *sdl, lb_error *error);

#endif
