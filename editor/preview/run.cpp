#include "preview/run.h"

#include "document/qt_text.h"
#include "farfield/editing/structure.h"
#include "farfield/platform/platform.h"
#include "farfield/world/name_index.h"

#include <QThread>

#include <numeric>

namespace farfield {
namespace {

/// Gives the world a player for the camera, with a blueprint for each grouping. Returns its name.
std::string addCamera(World& world, const CameraPlayer& camera, const std::function<void(const Warning&)>& warn) {
    Design design{std::move(world)};
    Player player{freeName(design, ItemKind::player, "camera"), camera.position};
    for (const Grouping& grouping : design.world.groupings) {
        Blueprint blueprint{.name = freeName(design, ItemKind::blueprint, "camera"), .shape = Shape::circle};
        for (int lod = static_cast<int>(grouping.lods.size()) - 1; lod >= 0; --lod) {
            blueprint.ranges.emplace_back(std::ldexp(camera.viewDistance, -lod));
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

Run::Run(const Staging& staging, const std::optional<Storage>& storage, const Scenario* scenario,
         std::function<void()> onLoadEnded)
    : setting_(staging.setting) {
    Engine fresh = std::move(*Engine::create(*setting_->world));
    if (storage) {
        modelledEngine_ = std::make_unique<Engine>(std::move(fresh));
        storage_ = std::make_unique<ModelledStorage>(*storage, staging.sources);
    } else {
        streamer_ = std::make_unique<Streamer>(std::move(fresh), staging.sources,
                                               StreamerOptions{std::clamp(QThread::idealThreadCount(), 1, 8),
                                                               platform::lowerThreadPriority, std::move(onLoadEnded)});
    }
    if (scenario != nullptr) {
        playback_ = std::make_unique<Playback>(engine(), *scenario, [this](Time now) {
            return streamer_ ? streamer_->update(now) : storage_->update(engine(), now);
        });
    } else {
        followPlayers(*setting_->world);
    }
}

Run::~Run() = default;

void Run::redefine(const Staging& staging, const std::optional<CameraPlayer>& camera) {
    World world = *staging.setting->world;
    cameraName_ = camera ? addCamera(world, *camera, onWarning) : "";
    const Status applied =
        streamer_ ? streamer_->redefine(std::move(world), staging.sources) : engine().redefine(std::move(world));
    if (applied) {
        journal_.follow(*setting_->world, *staging.setting->world);
        setting_ = staging.setting;
        if (storage_) {
            storage_->setSources(staging.sources);
        }
        followPlayers(engine().world());
        // The engine's queries have no users until its next update, even if the preview is paused.
        states_.reset();
        update(time_);
    }
}

void Run::followPlayers(const World& world) {
    std::map<std::string, Member> old;
    for (Member& member : std::exchange(members_, {})) {
        old.emplace(member.who.name, std::move(member));
    }
    playerNames_.clear();
    for (const Player& player : world.players) {
        const auto known = old.find(player.name);
        // One that goes on keeps its key cell.
        const bool goesOn = known != old.end() && known->second.who.player &&
                            known->second.player.blueprints == player.blueprints &&
                            known->second.player.tracked == player.tracked;
        const PlayerId id = goesOn ? std::exchange(known->second.who.player, {}) : *engine().addPlayer(player);
        engine().movePlayer(id, player.position);
        members_.push_back({{player.name, player.position, id}, player});
        playerNames_[id] = toQt(player.name);
    }
    for (const auto& [name, member] : old) {
        engine().removePlayer(member.who.player);
    }
    for (const KeepAlive& keepAlive : world.keepAlives) {
        engine().moveKeepAlive(engine().findKeepAlive(keepAlive.name), keepAlive.position);
        members_.push_back({{keepAlive.name, keepAlive.position, {}, keepAlive}});
    }
}

void Run::moveActors(const World& world) {
    for (std::size_t place = 0; place < world.players.size(); ++place) {
        CastMember& who = members_[place].who;
        engine().movePlayer(who.player, who.position = world.players[place].position);
    }
    for (std::size_t place = 0; place < world.keepAlives.size(); ++place) {
        CastMember& who = members_[members_.size() - world.keepAlives.size() + place].who;
        engine().moveKeepAlive(engine().findKeepAlive(who.name), who.position = world.keepAlives[place].position);
    }
    moment_.reset();
}

void Run::moveCamera(const Vec3& position) {
    for (Member& member : members_) {
        if (member.who.name == cameraName_ && engine().movePlayer(member.who.player, position)) {
            member.who.position = position;
            moment_.reset();
        }
    }
}

std::vector<CastMember> Run::cast() const {
    std::vector<CastMember> result = playback_ ? playback_->cast() : std::vector<CastMember>();
    for (const Member& member : members_) {
        result.push_back(member.who);
    }
    return result;
}

bool Run::update(Time now) {
    const std::optional<Update> update = playback_   ? playback_->advance()
                                         : streamer_ ? streamer_->update(now)
                                                     : storage_->update(engine(), now);
    if (!update) {
        return false;
    }
    time_ = playback_ ? playback_->time() : now;
    journal_.record(*update, time_, [this](PlayerId player) {
        if (!playerNames_.contains(player)) { // the scenario has just spawned it
            playerNames_.clear();
            for (const CastMember& member : cast()) {
                playerNames_[member.player] = toQt(member.name);
            }
        }
        return playerNames_[player];
    });
    for (const Warning& warning : update->warnings) {
        onWarning(warning);
    }

    const Statistics statistics = engine().statistics();
    const bool entered = std::exchange(cellVisits_, statistics.cellVisits) != statistics.cellVisits;
    const bool changed =
        entered || !update->events.empty() || !update->warnings.empty() || !statistics.settled() || states_ == nullptr;
    if (changed) {
        states_.reset();
    }
    if (changed || playback_) { // a sweep that finds nothing is no reason to draw
        moment_.reset();
    }
    const bool blank = std::any_of(playerNames_.begin(), playerNames_.end(),
                                   [this](const auto& entry) { return engine().ground(entry.first).blank; });
    started_ = started_ || (!blank && statistics.shown > 0); // every run begins on nothing
    timeline_.record(time_, statistics, blank && started_,
                     {[this] { return engine().memoryUse(); }, [this] { return moment(); }});
    return true;
}

std::optional<Time> Run::nextDeadline() const {
    const std::optional<Time> own = engine().nextDeadline();
    const std::optional<Time> load = storage_ ? storage_->nextEnd() : std::nullopt;
    return own && load ? std::min(own, load) : own ? own : load;
}

std::shared_ptr<const CellStates> Run::readStates() const {
    auto states = std::make_shared<CellStates>();
    const std::vector<WorldCell> cells = engine().cells();
    states->cells.reserve(cells.size());
    for (const WorldCell& cell : cells) {
        const std::int64_t users = std::accumulate(cell.users.begin(), cell.users.end(), std::int64_t{0});
        states->cells.push_back({{cell.grouping, cell.cell},
                                 cell.bytes,
                                 static_cast<std::int32_t>(std::min<std::int64_t>(users, INT32_MAX)),
                                 static_cast<std::uint8_t>(cell.shownLod),
                                 static_cast<std::uint8_t>(cell.wantedLod),
                                 cell.progress,
                                 cell.held});
    }
    for (const PooledSet& set : engine().pooledSets()) {
        states->spares.push_back({{set.grouping, set.cell},
                                  static_cast<std::uint8_t>(set.lod),
                                  set.marked ? SpareSet::Kind::marked : SpareSet::Kind::pooled});
    }
    for (const auto& [id, set] : journal_.cancelled()) {
        states->spares.push_back(set);
    }
    std::stable_sort(states->spares.begin(), states->spares.end(),
                     [](const SpareSet& a, const SpareSet& b) { return a.place < b.place; });
    return states;
}

std::shared_ptr<const Moment> Run::moment() {
    if (moment_ != nullptr) {
        return moment_;
    }
    states_ = states_ != nullptr ? states_ : readStates();
    Moment moment{.time = time_, .setting = setting_, .states = states_, .statistics = engine().statistics()};
    for (CastMember& member : cast()) {
        if (member.keepAlive) {
            member.keepAlive->position = member.position;
        }
        const bool isCamera = member.name == cameraName_;
        moment.actors.push_back({std::move(member.name), member.position, std::move(member.keepAlive),
                                 engine().patterns(member.player), isCamera});
    }
    const std::vector<Region>& regions = setting_->world->regions;
    for (int region = 0; region < std::ssize(regions); ++region) {
        if (engine().regionLoaded(regions[region].name)) {
            moment.loadedRegions.push_back(region);
        }
    }
    return moment_ = std::make_shared<const Moment>(std::move(moment));
}

} // namespace farfield
