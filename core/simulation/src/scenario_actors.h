#pragma once

#include "farfield/simulation/playback.h"

#include "farfield/streaming/engine.h"
#include "motion.h"

#include <map>
#include <set>

namespace farfield {

/// A scenario's players and keep-alives by name: where they are, and where they are going.
class ScenarioActors {
public:
    /// Starts with the world's keep-alives, which the engine has already added.
    explicit ScenarioActors(Engine& engine);

    /// Fails once the engine has refused anything that was asked of it here, with the first reason.
    Status status() const { return refusal_ ? Status(*refusal_) : Status(Done{}); }

    /// Empty if the engine refuses the player.
    PlayerId spawn(const Player& player);
    void spawn(const KeepAlive& keepAlive);
    void remove(const std::string& name);
    /// Empty for a keep-alive.
    PlayerId player(const std::string& name) const { return actors_.at(name).player; }

    const Vec3& position(const std::string& name) const { return actors_.at(name).position; }
    void move(const std::string& name, const Vec3& position);
    void teleport(const std::string& name, const Vec3& position);
    void turn(const std::string& name, double heading) { turnTo(actors_.at(name), heading); }
    void travel(const std::string& name, Motion motion, Time now);
    /// Returns true if this adds the player to a grouping that it was not in.
    bool setBlueprint(const std::string& name, const std::string& grouping,
                      const std::optional<std::string>& blueprint);

    /// Moves everything that travels to where it is at `now`. Returns the players that a trace has teleported.
    std::vector<PlayerId> advance(Time now);
    /// When the last journey ends, in seconds on the clock.
    double lastArrival() const;
    bool travelling() const { return !journeys_.empty(); }
    std::vector<ActorState> members() const;

private:
    struct Actor {
        std::string name;
        PlayerId player;
        KeepAliveId keepAlive;
        Vec3 position;
        std::optional<KeepAlive> definition;
        std::set<std::string> groupings;
        double heading = 0;
        Vec3 velocity{};
        /// Those of the first grouping that it streams, which say where north is.
        Axes axes = Axes::xz;
        /// The way that its heading was worked out from, so that a straight leg does that once.
        Vec3 facedWay{};
    };
    struct Journey {
        Actor* actor;
        Motion motion;
        Time start;
    };

    void noteRefusal(const std::string& name, std::string_view why);
    void moveTo(Actor& actor, const Vec3& position, const Vec3& velocity);
    void turnTo(Actor& actor, double heading);
    void findAxes(Actor& actor) const;

    Engine& engine_;
    std::map<std::string, Actor> actors_;
    std::map<std::string, Journey> journeys_;
    std::optional<Error> refusal_;
};

} // namespace farfield
