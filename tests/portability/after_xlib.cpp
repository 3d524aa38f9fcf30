// Xlib defines Status, None, Bool and other plain words as macros. The installed headers must compile after it.
#include <X11/Xlib.h>

#include "all_installed_headers.h"

#ifndef Status
#error "Xlib's Status is not a macro here, so nothing is tested"
#endif

Status redefine(farfield::Streamer& streamer, const farfield::World& world) {
    const farfield::Result<farfield::Done> result = streamer.redefine(world, {});
    return result && streamer.engine().redefine(world) ? True : False;
}
