#pragma once

#include "farfield/simulation/playback.h"

#include <map>
#include <set>

namespace farfield {

/// Writes a run in Chrome's trace format, for Perfetto: a track for each load slot and each player, and counters.
class ChromeTrace {
public:
    ChromeTrace();

    /// As the Observer of a simulation, which it never ends.
    bool operator()(const Engine& engine, const Update& update, const Playback& playback);
    /// The file's bytes.
    std::string finish();

private:
    struct Span {
        std::string name;
        Time start{0};
        int track = 0;
    };
    enum class Process : std::uint8_t { engine = 1, storage, players };

    void followLoads(const Engine& engine, const Event& event);
    void followPlayers(const Engine& engine, const Update& update, const Playback& playback);
    void nameTrack(Process process, int track, const std::string& name);
    void end(Process process, const Span& span, std::string_view outcome);

    std::string text_;
    Time now_{0};
    std::map<SetId, Span> loads_;
    std::set<int> freeSlots_;
    int slots_ = 0;
    /// A span without a name stands for sound ground.
    std::map<PlayerId, Span> players_;
    Statistics counted_;
};

} // namespace farfield
