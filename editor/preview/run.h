#pragma once

#include "farfield/loading/streamer.h"
#include "farfield/simulation/modelled_storage.h"
#include "farfield/simulation/playback.h"
#include "preview/journal.h"
#include "preview/staging.h"
#include "preview/timeline.h"

namespace farfield {

/// The fly camera as a player.
struct CameraPlayer {
    /// Metres, for the worst LOD. Each better one reaches half as far.
    double viewDistance = 2000;
    Vec3 position;
};

/// One life of the engine, on the real disk or on modelled storage, with the world's players or with a scenario. It has
/// no clock of its own.
class Run {
public:
    /// Without storage it reads the real disk, and a worker calls `onLoadEnded` after each load.
    Run(const Staging& staging, const std::optional<Storage>& storage, const Scenario* scenario,
        std::function<void()> onLoadEnded);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run();

    /// Not during a scenario.
    void redefine(const Staging& staging, const std::optional<CameraPlayer>& camera);
    /// Puts the actors where the world has them. It must differ from the last one in nothing else.
    void moveActors(const World& world);
    void moveCamera(const Vec3& position);

    /// A scenario goes by its own tick and ignores `now`. False once it has ended.
    bool update(Time now);
    /// When an update will next have work, though nothing changes and no real load ends.
    std::optional<Time> nextDeadline() const;

    Engine& engine() { return streamer_ ? streamer_->engine() : *modelledEngine_; }
    const Engine& engine() const { return streamer_ ? streamer_->engine() : *modelledEngine_; }
    Playback* playback() const { return playback_.get(); }
    Time time() const { return time_; }
    const Journal& journal() const { return journal_; }
    const Timeline& timeline() const { return timeline_; }
    /// The same one until something changes.
    std::shared_ptr<const Moment> moment();

    /// Null if it would have to be read afresh.
    const std::shared_ptr<const Moment>& knownMoment() const { return moment_; }
    const std::shared_ptr<const Setting>& setting() const { return setting_; }

    std::function<void(const Warning&)> onWarning;

private:
    struct Member {
        CastMember who;
        /// As the engine has it.
        Player player;
    };

    void followPlayers(const World& world);
    std::vector<CastMember> cast() const;
    std::shared_ptr<const CellStates> readStates() const;

    std::shared_ptr<const Setting> setting_;

    std::unique_ptr<Streamer> streamer_;
    std::unique_ptr<Engine> modelledEngine_;
    std::unique_ptr<ModelledStorage> storage_;
    std::unique_ptr<Playback> playback_;
    std::vector<Member> members_;
    /// Players are never renamed or removed without this being refreshed.
    std::map<PlayerId, QString> playerNames_;
    std::string cameraName_;

    Time time_{0};
    Journal journal_;
    Timeline timeline_;
    std::int64_t cellVisits_ = 0;
    bool started_ = false;
    std::shared_ptr<const CellStates> states_;
    std::shared_ptr<const Moment> moment_;
};

} // namespace farfield
