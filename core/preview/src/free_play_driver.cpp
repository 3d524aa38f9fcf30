#include "free_play_driver.h"

#include "farfield/editing/structure.h"

#include <algorithm>

namespace farfield {
namespace {

/// Gives the world a player for the camera, with a blueprint for each grouping. Returns its name.
std::string addCamera(World& world, const CameraPlayer& camera, const std::function<void(const Warning&)>& warn) {
    Design design{std::move(world)};
    Player player{uniqueName(design, ItemKind::player, "camera"), camera.position};
    for (const Grouping& grouping : design.world.groupings) {
        Blueprint blueprint{.name = uniqueName(design, ItemKind::blueprint, "camera"), .shape = Shape::circle};
        double range = camera.viewDistance;
        for (int lod = static_cast<int>(grouping.lods.size()); lod >= 1; --lod) {
            blueprint.ranges.emplace(blueprint.ranges.begin(), range);
            range /= std::max(2, grouping.span(lod) / grouping.span(lod - 1)); // so that no LOD has many more sets
        }
        blueprint.cushion = blueprint.ranges.front().value_or(0) / 10;
        if (const std::optional<std::string> why =
                incompatibility(blueprint, grouping, Grid(design.world, grouping.grid))) {
            warn({WarningCode::tooManyCells, "the camera sees too far to stream: " + *why});
        } else {
            player.blueprints.push_back({grouping.name, blueprint.name});
            design.world.blueprints.push_back(std::move(blueprint));
        }
    }
    world = std::move(design.world);
    return world.players.emplace_back(std::move(player)).name;
}

std::optional<Time> earlierOf(std::optional<Time> first, std::optional<Time> second) {
    return first && second ? std::min(first, second) : first ? first : second;
}

} // namespace

FreePlayDriver::FreePlayDriver(std::unique_ptr<Loader> loader, UserChoices choices)
    : loader_(std::move(loader)), choices_(std::move(choices)) {
    choices_.applyTo(loader_->engine());
    syncActors();
}

Result<IndexMatch> FreePlayDriver::redefine(const OpenedWorld& opened, const std::optional<CameraPlayer>& camera,
                                            const std::function<void(const Warning&)>& warn) {
    World world = *opened.scene->world;
    cameraName_ = camera ? addCamera(world, *camera, warn) : "";
    const Renames renames = guessRenames(engine().world(), world);
    Result<WorldMatch> match = matchWorlds(engine().world(), world, renames);
    if (!match) {
        return match.error();
    }
    UserChoices choices = choices_;
    choices.follow(engine().world(), world, match->regions);
    if (const Status applied = loader_->redefine(std::move(world), opened.sharedSources(), renames); !applied) {
        return applied.error();
    }
    choices_ = std::move(choices);
    choices_.applyTo(loader_->engine());
    syncActors();
    return std::move(match->groupings);
}

void FreePlayDriver::syncActors() {
    Engine& target = loader_->engine();
    std::map<std::string, Member> old;
    for (Member& member : std::exchange(members_, {})) {
        old.emplace(member.actor.name, std::move(member));
    }
    for (const Player& player : target.world().players) {
        const auto known = old.find(player.name);
        // An unchanged player is kept, so that it keeps its key cell.
        const bool unchanged =
            known != old.end() && known->second.actor.player && known->second.player.blueprints == player.blueprints &&
            known->second.player.tracked == player.tracked && known->second.player.priority == player.priority;
        const PlayerId id = unchanged ? std::exchange(known->second.actor.player, {}) : *target.addPlayer(player);
        target.movePlayer(id, player.position);
        target.turnPlayer(id, player.heading);
        members_.push_back(
            {{.name = player.name, .position = player.position, .player = id, .heading = player.heading}, player});
    }
    for (const auto& [name, member] : old) {
        target.removePlayer(member.actor.player);
    }
    for (const KeepAlive& keepAlive : target.world().keepAlives) {
        target.moveKeepAlive(target.findKeepAlive(keepAlive.name), keepAlive.position);
        members_.push_back({{keepAlive.name, keepAlive.position, {}, keepAlive}});
    }
    hadInput_ = true;
}

void FreePlayDriver::moveActors(const World& world, Time now, Time patience) {
    Engine& target = loader_->engine();
    for (std::size_t index = 0; index < world.players.size(); ++index) {
        const Player& player = world.players[index];
        ActorState& actor = members_[index].actor;
        if (DragVelocity& drag = members_[index].drag; player.position != actor.position) {
            drag.move(player.position - std::exchange(actor.position, player.position), now, patience);
            actor.velocity = drag.value();
            target.movePlayer(actor.player, actor.position, actor.velocity);
        }
        actor.heading = player.heading;
        target.turnPlayer(actor.player, actor.heading);
    }
    for (std::size_t index = 0; index < world.keepAlives.size(); ++index) {
        ActorState& actor = members_[members_.size() - world.keepAlives.size() + index].actor;
        actor.position = world.keepAlives[index].position;
        target.moveKeepAlive(target.findKeepAlive(actor.name), actor.position);
    }
    hadInput_ = true;
}

bool FreePlayDriver::stopPlayersRestingAt(Time now) {
    bool stopped = false;
    for (Member& member : members_) {
        if (const std::optional<Time> rest = member.drag.restsAt(); rest && *rest <= now) {
            member.actor.velocity = {};
            loader_->engine().movePlayer(member.actor.player, member.actor.position);
            stopped = hadInput_ = true;
        }
        if (member.drag.isOver(now)) {
            member.drag = {};
        }
    }
    return stopped;
}

std::optional<Time> FreePlayDriver::nextRest() const {
    std::optional<Time> first;
    for (const Member& member : members_) {
        first = earlierOf(first, member.drag.restsAt());
    }
    return first;
}

void FreePlayDriver::moveCamera(const Vec3& position) {
    for (Member& member : members_) {
        if (isCamera(member.actor.name) && loader_->engine().movePlayer(member.actor.player, position)) {
            member.actor.position = position;
            hadInput_ = true;
        }
    }
}

void FreePlayDriver::setRegionState(const std::string& name, RegionState state) {
    choices_.setRegion(loader_->engine(), name, state);
    hadInput_ = true;
}

Status FreePlayDriver::setSwitch(const std::string& name, const std::string& value) {
    hadInput_ = true;
    return choices_.setSwitch(loader_->engine(), name, value);
}

std::optional<Time> FreePlayDriver::nextWork() const {
    return earlierOf(earlierOf(engine().nextDeadline(), loader_->nextLoadEnd()), nextRest());
}

std::optional<Time> FreePlayDriver::dueUpdate(Time clock) const {
    if (interval() == Time{0}) {
        return dirty_ || clock > time_ ? std::optional(std::max(clock, time_ + Time{1})) : std::nullopt;
    }
    // Frames in which nothing would happen are skipped.
    const Time earliest = time_ + interval();
    return earliest <= clock ? std::optional(std::clamp(nextWork().value_or(clock), earliest, clock)) : std::nullopt;
}

std::optional<Time> FreePlayDriver::nextDeadline() const {
    const std::optional<Time> work = dirty_ ? time_ : nextWork();
    return work ? std::optional(std::max(*work, time_ + interval())) : std::nullopt;
}

std::optional<RunDriver::Step> FreePlayDriver::update(Time now) {
    dirty_ = false;
    time_ = now;
    stopPlayersRestingAt(now);
    return Step{loader_->update(now), std::exchange(hadInput_, false)};
}

std::vector<ActorState> FreePlayDriver::actors() const {
    std::vector<ActorState> result;
    result.reserve(members_.size());
    for (const Member& member : members_) {
        result.push_back(member.actor);
    }
    return result;
}

} // namespace farfield
