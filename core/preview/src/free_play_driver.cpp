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

} // namespace

FreePlayDriver::FreePlayDriver(std::unique_ptr<Loader> loader) : loader_(std::move(loader)) {
    syncActors();
}

Result<IndexMatch> FreePlayDriver::redefine(const OpenedWorld& opened, const std::optional<CameraPlayer>& camera,
                                            const std::function<void(const Warning&)>& warn) {
    World world = *opened.scene->world;
    cameraName_ = camera ? addCamera(world, *camera, warn) : "";
    const Renames renames = guessRenames(engine().world(), world);
    Result<WorldMatch> match = matchWorlds(engine().world(), world, renames);
    if (const Status applied =
            match ? loader_->redefine(std::move(world), opened.sharedSources(), renames) : match.error();
        !applied) {
        return applied.error();
    }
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
        const bool unchanged = known != old.end() && known->second.actor.player &&
                               known->second.player.blueprints == player.blueprints &&
                               known->second.player.tracked == player.tracked;
        const PlayerId id = unchanged ? std::exchange(known->second.actor.player, {}) : *target.addPlayer(player);
        target.movePlayer(id, player.position);
        members_.push_back({{player.name, player.position, id}, player});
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

void FreePlayDriver::moveActors(const World& world) {
    Engine& target = loader_->engine();
    for (std::size_t index = 0; index < world.players.size(); ++index) {
        ActorState& actor = members_[index].actor;
        actor.position = world.players[index].position;
        target.movePlayer(actor.player, actor.position);
    }
    for (std::size_t index = 0; index < world.keepAlives.size(); ++index) {
        ActorState& actor = members_[members_.size() - world.keepAlives.size() + index].actor;
        actor.position = world.keepAlives[index].position;
        target.moveKeepAlive(target.findKeepAlive(actor.name), actor.position);
    }
    hadInput_ = true;
}

void FreePlayDriver::moveCamera(const Vec3& position) {
    for (Member& member : members_) {
        if (isCamera(member.actor.name) && loader_->engine().movePlayer(member.actor.player, position)) {
            member.actor.position = position;
            hadInput_ = true;
        }
    }
}

void FreePlayDriver::setRegionLoaded(const std::string& name, bool loaded) {
    loaded ? loader_->engine().loadRegion(name) : loader_->engine().unloadRegion(name);
    hadInput_ = true;
}

std::optional<Time> FreePlayDriver::nextWork() const {
    const std::optional<Time> own = engine().nextDeadline();
    const std::optional<Time> load = loader_->nextLoadEnd();
    return own && load ? std::min(own, load) : own ? own : load;
}

std::optional<Time> FreePlayDriver::dueUpdate(Time clock) const {
    const Time interval = loader_->minUpdateInterval();
    if (interval == Time{0}) {
        return dirty_ || clock > time_ ? std::optional(std::max(clock, time_ + Time{1})) : std::nullopt;
    }
    // Frames in which nothing would happen are skipped.
    return time_ + interval <= clock ? std::optional(std::clamp(nextWork().value_or(clock), time_ + interval, clock))
                                     : std::nullopt;
}

std::optional<Time> FreePlayDriver::nextDeadline() const {
    const std::optional<Time> work = dirty_ ? time_ : nextWork();
    return work ? std::optional(std::max(*work, time_ + loader_->minUpdateInterval())) : std::nullopt;
}

std::optional<RunDriver::Step> FreePlayDriver::update(Time now) {
    dirty_ = false;
    time_ = now;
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
