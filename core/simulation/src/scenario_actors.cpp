#include "scenario_actors.h"

#include "farfield/world/facing.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

/// From 0 up to 360.
double withinOneTurn(double heading) {
    return heading >= 0 && heading < 360 ? heading : std::fmod(std::fmod(heading, 360) + 360, 360);
}

} // namespace

ScenarioActors::ScenarioActors(Engine& engine) : engine_(engine) {
    for (const KeepAlive& keepAlive : engine.world().keepAlives) {
        actors_[keepAlive.name] = {
            keepAlive.name, {}, engine.findKeepAlive(keepAlive.name), keepAlive.position, keepAlive};
    }
}

void ScenarioActors::noteRefusal(const std::string& name, std::string_view why) {
    if (!refusal_) {
        refusal_ = Error{text::join("for ", text::quote(name), ", ", why)};
    }
}

PlayerId ScenarioActors::spawn(const Player& player) {
    const Result<PlayerId> added = engine_.addPlayer(player);
    if (!added) {
        noteRefusal(player.name, added.error().message);
        return {};
    }
    Actor& actor = actors_[player.name] = {player.name, *added, {}, player.position};
    for (const BlueprintChoice& choice : player.blueprints) {
        actor.groupings.insert(choice.grouping);
    }
    actor.heading = withinOneTurn(player.heading);
    findAxes(actor);
    return actor.player;
}

void ScenarioActors::spawn(const KeepAlive& keepAlive) {
    if (const Result<KeepAliveId> added = engine_.addKeepAlive(keepAlive)) {
        actors_[keepAlive.name] = {keepAlive.name, {}, *added, keepAlive.position, keepAlive};
    } else {
        noteRefusal(keepAlive.name, added.error().message);
    }
}

void ScenarioActors::remove(const std::string& name) {
    engine_.removePlayer(actors_.at(name).player);
    engine_.removeKeepAlive(actors_.at(name).keepAlive);
    journeys_.erase(name);
    actors_.erase(name);
}

void ScenarioActors::moveTo(Actor& actor, const Vec3& position, const Vec3& velocity) {
    actor.position = position;
    actor.velocity = velocity;
    const bool moved = actor.player ? engine_.movePlayer(actor.player, position, velocity)
                                    : engine_.moveKeepAlive(actor.keepAlive, position);
    if (!moved) {
        noteRefusal(actor.name, "this move takes it past the limit of 10^12 m");
    }
}

void ScenarioActors::turnTo(Actor& actor, double heading) {
    if (const double turned = withinOneTurn(heading); actor.player && turned != actor.heading) {
        actor.heading = turned;
        actor.facedWay = {};
        if (!engine_.turnPlayer(actor.player, turned)) {
            noteRefusal(actor.name, "the heading is not a finite number");
        }
    }
}

void ScenarioActors::findAxes(Actor& actor) const {
    const std::vector<Grouping>& groupings = engine_.world().groupings;
    const auto first = std::ranges::find_if(
        groupings, [&actor](const Grouping& grouping) { return actor.groupings.contains(grouping.name); });
    actor.facedWay = {};
    actor.axes = first != groupings.end() ? first->grid.axes : actor.axes;
}

void ScenarioActors::move(const std::string& name, const Vec3& position) {
    journeys_.erase(name);
    moveTo(actors_.at(name), position, {});
}

void ScenarioActors::teleport(const std::string& name, const Vec3& position) {
    move(name, position);
    engine_.teleportPlayer(player(name), position);
}

void ScenarioActors::travel(const std::string& name, Motion motion, Time now) {
    journeys_.insert_or_assign(name, Journey{&actors_.at(name), std::move(motion), now});
}

bool ScenarioActors::setBlueprint(const std::string& name, const std::string& grouping,
                                  const std::optional<std::string>& blueprint) {
    Actor& actor = actors_.at(name);
    const Status set =
        engine_.setBlueprint(actor.player, engine_.findGrouping(grouping).value_or(0), blueprint.value_or(""));
    if (!set) {
        noteRefusal(name, set.error().message);
        return false;
    }
    if (!blueprint) {
        actor.groupings.erase(grouping);
    }
    const bool joined = blueprint && actor.groupings.insert(grouping).second;
    findAxes(actor);
    return joined;
}

std::vector<ActorState> ScenarioActors::members() const {
    std::vector<ActorState> result;
    result.reserve(actors_.size());
    for (const auto& [name, actor] : actors_) {
        result.push_back({name, actor.position, actor.player, actor.definition, actor.heading, actor.velocity});
    }
    return result;
}

std::vector<PlayerId> ScenarioActors::advance(Time now) {
    std::vector<PlayerId> teleported;
    for (auto entry = journeys_.begin(); entry != journeys_.end();) {
        Journey& journey = entry->second;
        const Route::State state = journey.motion.at(now - journey.start);
        if (state.jumped && engine_.teleportPlayer(journey.actor->player, state.position)) {
            teleported.push_back(journey.actor->player);
        }
        Actor& actor = *journey.actor;
        // A move that ends within the tick has no velocity left.
        const Vec3 way = state.velocity != Vec3{} || state.jumped ? state.velocity : state.position - actor.position;
        if (state.heading) {
            turnTo(actor, *state.heading);
        } else if (way != actor.facedWay) {
            turnTo(actor, headingOf(way, actor.axes).value_or(actor.heading));
            actor.facedWay = way;
        }
        moveTo(actor, state.position, state.velocity);
        entry = state.arrived ? journeys_.erase(entry) : std::next(entry);
    }
    return teleported;
}

double ScenarioActors::lastArrival() const {
    double last = 0;
    for (const auto& [name, journey] : journeys_) {
        last = std::max(last, toSeconds(journey.start) + journey.motion.seconds);
    }
    return last;
}

} // namespace farfield
