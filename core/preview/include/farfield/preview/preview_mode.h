#pragma once

#include <cstdint>

namespace farfield {

/// Whether the preview's clock runs, and if not, why.
enum class PreviewMode : std::uint8_t {
    running,
    paused,
    /// Free play is paused while the timeline shows the past, and resumes on returning to the present.
    scrubbing,
    /// The scenario has played to its end. Only a restart leaves this mode.
    ended,
};

/// What can change the preview's mode.
enum class ModeInput : std::uint8_t {
    play,
    pause,
    /// The timeline shows the past, during free play or during a scenario.
    scrubFreePlay,
    scrubScenario,
    returnToPresent,
    runEnded,
    restart,
};

/// The preview's state machine.
constexpr PreviewMode nextMode(PreviewMode mode, ModeInput input) {
    using enum PreviewMode;
    switch (input) {
    case ModeInput::play:
        return mode == ended ? ended : running;
    case ModeInput::pause:
        return mode == ended ? ended : paused;
    case ModeInput::scrubFreePlay:
        return mode == running ? scrubbing : mode;
    case ModeInput::scrubScenario:
        return mode == running ? paused : mode;
    case ModeInput::returnToPresent:
        return mode == scrubbing ? running : mode;
    case ModeInput::runEnded:
        return ended;
    case ModeInput::restart:
        break;
    }
    return mode == running ? running : paused;
}

} // namespace farfield
