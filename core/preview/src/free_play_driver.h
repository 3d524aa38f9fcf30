#pragma once

#include "farfield/preview/camera_player.h"
#include "farfield/preview/opened_world.h"
#include "farfield/world/world_match.h"
#include "loader.h"
#include "run_driver.h"

namespace farfield {

/// Streams around the world's own players and keep-alives, and follows edits. It updates only when there is work.
class FreePlayDriver final : public RunDriver {
public:
    /// The loader's engine must be new.
    explicit FreePlayDriver(std::unique_ptr<Loader> loader);

    /// Applies an edited world, plus a player for the camera if one is given. Returns each old grouping's new index.
    Result<IndexMatch> redefine(const OpenedWorld& opened, const std::optional<CameraPlayer>& camera,
                                const std::function<void(const Warning&)>& warn);
    /// Moves the actors to their positions in `world`, which must differ from the last world in nothing else.
    void moveActors(const World& world);
    void moveCamera(const Vec3& position);
    void setRegionLoaded(const std::string& name, bool loaded);

    const Engine& engine() const override { return loader_->engine(); }
    Time time() const override { return time_; }
    std::optional<Time> dueUpdate(Time clock) const override;
    std::optional<Time> nextDeadline() const override;
    std::optional<Step> update(Time now) override;
    bool isSettled() const override { return !dirty_ && engine().statistics().settled(); }
    void requestUpdate() override { dirty_ = true; }
    void retryFailed() override { loader_->engine().retryFailed(); }

    std::vector<ActorState> actors() const override;
    bool isCamera(const std::string& name) const override { return name == cameraName_; }

private:
    struct Member {
        ActorState actor;
        /// The definition that the engine was given, if the actor is a player.
        Player player;
    };

    /// Adds, moves and removes the engine's actors to match its world.
    void syncActors();
    /// When the engine or the loader next has work of its own.
    std::optional<Time> nextWork() const;

    std::unique_ptr<Loader> loader_;
    /// The players in the world's order, then the camera, then the keep-alives.
    std::vector<Member> members_;
    std::string cameraName_;
    Time time_{0};
    /// There is input that no update has applied.
    bool dirty_ = true;
    /// The actors or regions have changed since the last update.
    bool hadInput_ = true;
};

} // namespace farfield
