#pragma once

// Everything that the tools need from the operating system and that the standard library lacks.
namespace farfield::platform {

/// Lowers the calling thread's priority, so that background work does not delay a frame.
void lowerThreadPriority();

} // namespace farfield::platform
