#pragma once

#include "drag_velocity.h"
#include "farfield/preview/camera_player.h"
#include "farfield/preview/opened_world.h"
#include "farfield/world/world_match.h"
#include "loader.h"
#include "run_driver.h"
#include "user_choices.h"

namespace farfield {

/// Streams around the world's own players and keep-alives, and follows edits. It updates only when there is work.
class FreePlayDriver final : public RunDriver {
public:
    /// The loader's engine must be new, and the choices made for its world.
    FreePlayDriver(std::unique_ptr<Loader> loader, UserChoices choices);

    /// Applies an edited world, plus a player for the camera if one is given. Returns each old grouping's new index.
    Result<IndexMatch> redefine(const OpenedWorld& opened, const std::optional<CameraPlayer>& camera,
                                const std::function<void(const Warning&)>& warn);
    /// Gives the actors their positions and headings in `world`, which must differ from the last world in nothing else.
    /// A player that is moved again within `patience` is being dragged, and has a velocity.
    void moveActors(const World& world, Time now, Time patience);
    /// Returns false if no player had a velocity.
    bool stopPlayers() { return stopPlayersRestingAt(Time::max()); }
    void moveCamera(const Vec3& position);
    void setRegionState(const std::string& name, RegionState state);
    Status setSwitch(const std::string& name, const std::string& value);
    const UserChoices& choices() const { return choices_; }
    /// Sets the least time between two updates. Pass nullopt for that of the loader.
    void setTick(std::optional<Time> tick) { tick_ = tick; }

    const Engine& engine() const override { return loader_->engine(); }
    Time time() const override { return time_; }
    std::optional<Time> dueUpdate(Time clock) const override;
    std::optional<Time> nextDeadline() const override;
    std::optional<Step> update(Time now) override;
    bool isSettled() const override { return !dirty_ && !nextRest() && engine().statistics().settled(); }
    void requestUpdate() override { dirty_ = true; }
    void retryFailed() override { loader_->engine().retryFailed(); }
    Status setBudget(const Budget& budget) override { return loader_->engine().setBudget(budget); }

    std::vector<ActorState> actors() const override;
    bool isCamera(const std::string& name) const override { return name == cameraName_; }

private:
    struct Member {
        ActorState actor;
        /// The definition that the engine was given, if the actor is a player.
        Player player;
        DragVelocity drag;
    };

    /// Adds, moves and removes the engine's actors to match its world.
    void syncActors();
    bool stopPlayersRestingAt(Time now);
    /// When the first dragged player loses its velocity, unless it is moved again.
    std::optional<Time> nextRest() const;
    Time interval() const { return tick_.value_or(loader_->minUpdateInterval()); }
    /// When the engine, the loader or a drag next has work of its own.
    std::optional<Time> nextWork() const;

    std::unique_ptr<Loader> loader_;
    /// The players in the world's order, then the camera, then the keep-alives.
    std::vector<Member> members_;
    std::string cameraName_;
    UserChoices choices_;
    std::optional<Time> tick_;
    Time time_{0};
    /// There is input that no update has applied.
    bool dirty_ = true;
    /// The actors or regions have changed since the last update.
    bool hadInput_ = true;
};

} // namespace farfield
