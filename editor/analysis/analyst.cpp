#include "analysis/analyst.h"

#include "document/qt_text.h"
#include "document/workbench.h"
#include "farfield/world/name_index.h"

namespace farfield {
namespace {

Flaw flawOf(Heat heat) {
    return heat == Heat::noCoarse ? Flaw::coarseTime : Flaw::voidTime;
}

} // namespace

Analyst::Analyst(Workbench& bench) : bench_(bench) {
    soon_.setSingleShot(true);
    soon_.setInterval(250);
    connect(&soon_, &QTimer::timeout, this, &Analyst::start);
    connect(&bench.document(), &WorldDocument::changed, this, &Analyst::schedule);
    connect(&bench.preview(), &Preview::restarted, this, [this] {
        if (started_ && started_->second != bench_.preview().staging().opened) { // after a reload
            schedule();
        }
    });
    connect(&bench.document(), &WorldDocument::started, this, [this] {
        job_.cancel();
        started_.reset();
        analysis_.reset();
        picked_.reset();
        const std::vector<ScenarioFile>& scenarios = bench_.design().scenarios; // which say what the world is meant for
        const StoragePreset meant =
            scenarios.empty() ? StoragePreset::instant : scenarios.front().scenario.storage.preset;
        request_.storage = Storage{meant == StoragePreset::instant ? StoragePreset::hdd : meant};
        repaint();
    });
}

void Analyst::setRequest(const AnalysisRequest& request) {
    request_ = request;
    started_.reset();
    schedule();
}

void Analyst::showHeat(Heat heat) {
    if (const Heat before = std::exchange(heat_, heat); (before == Heat::none) != (heat == Heat::none)) {
        bench_.adjust([shown = heat != Heat::none](Focus& focus) {
            focus.view.colourBy = shown ? ColourBy::nothing : ColourBy::lod; // the LODs' colours would show through
            focus.view.relief = shown;
        });
    }
    schedule();
    repaint();
}

void Analyst::setWatched(bool watched) {
    if (std::exchange(watched_, watched) != watched) {
        schedule();
    }
}

void Analyst::cancel() {
    soon_.stop();
    job_.cancel();
    started_.reset();
    trouble_ = tr("Cancelled. The next edit starts it again.");
    emit changed();
}

void Analyst::schedule() {
    if (watched_ || heat_ != Heat::none) {
        const bool wasBusy = isBusy();
        soon_.start();
        if (!wasBusy) {
            emit changed();
        }
    }
}

void Analyst::start() {
    const Staging& staging = bench_.preview().staging();
    const std::vector<Player>& players = bench_.world().players;
    if (hasErrors(bench_.problems()) || staging.setting == nullptr || players.empty()) {
        cancel();
        trouble_ = players.empty() ? tr("Add a player to analyse.")
                                   : tr("It waits until the errors under Problems are mended.");
    } else {
        request_.player = players[indexOf(players, request_.player).value_or(0)].name;
        std::pair subject{bench_.sizedWorld(), staging.opened};
        for (Player& player : subject.first.players) {
            player.position = {};
        }
        if (std::exchange(started_, subject) != subject) {
            trouble_.clear();
            run(std::make_shared<const World>(bench_.sizedWorld()), staging.opened, request_, false);
        }
    }
    emit changed();
}

// Memory comes first, as it is there at once.
void Analyst::run(const std::shared_ptr<const World>& world, const Sources& sources, const AnalysisRequest& request,
                  bool withSpeeds) {
    job_.start(
        [=](Work& work) {
            return analyse(*world, sources,
                           {request.player, withSpeeds ? request.storage : std::nullopt, request.walkingSpeed}, work);
        },
        [=, this](Result<Analysis> result) {
            if (result && !withSpeeds && analysis_ && analysis_->player == result->player) {
                result->speed = std::move(analysis_->speed); // the old ones, until the new ones come
            }
            picked_ = picked_ && withSpeeds && result && picked_->heat == Heat::memory ? picked_ : std::nullopt;
            trouble_ = result ? "" : capitalised(result.error().message) + ".";
            analysis_ = result ? std::optional(std::move(*result)) : withSpeeds ? std::move(analysis_) : std::nullopt;
            world_ = *world;
            freshSpeeds_ = withSpeeds && result;
            if (result && !withSpeeds) {
                run(world, sources, request, true);
            }
            repaint();
        });
}

const HeatMap* Analyst::mapOf(Heat heat) const {
    if (!analysis_ || heat == Heat::none) {
        return nullptr;
    }
    if (heat == Heat::memory) {
        return &analysis_->memory.map;
    }
    const std::optional<SpeedAnalysis>& speed = analysis_->speed;
    return speed ? &speed->of(flawOf(heat)).map : nullptr;
}

void Analyst::repaint() {
    const HeatMap* map = mapOf(heat_);
    washes_ = map != nullptr ? washesOf(*map) : std::vector<Overlay::Wash>();
    emit changed();
}

const Crossing* Analyst::crossingOf(const Pick& pick) const {
    return !pick.arrival && analysis_ && analysis_->speed
               ? &analysis_->speed->of(flawOf(pick.heat)).crossings[pick.place]
               : nullptr;
}

void Analyst::pick(const Pick& pick) {
    if (std::exchange(picked_, pick) == pick) {
        playPicked();
        return;
    }
    showHeat(pick.heat);
    const Crossing* crossing = crossingOf(pick);
    const Vec3 middle = pick.arrival.value_or(Vec3{});
    bench_.reveal(crossing != nullptr ? Bounds{crossing->from, crossing->to} : Bounds{middle, middle});
}

bool Analyst::pickAt(const Vec3& point) {
    const HeatMap* map = mapOf(heat_);
    const std::optional<std::size_t> place = map != nullptr ? map->worstBehind(point) : std::nullopt;
    if (place) {
        const Pick pick = heat_ == Heat::memory ? Pick{heat_, 0, map->boundsOf(*place).centre()} : Pick{heat_, *place};
        if (std::exchange(picked_, pick) == pick) {
            playPicked();
        } else { // the view under the mouse stays, so that a second click meets the same place
            emit bench_.revealed(map->boundsOf(*place), false);
            emit bench_.said(pickedText() + tr(". Click it again to play it."));
            emit changed();
        }
    }
    return place.has_value();
}

QString Analyst::pickedText() const {
    const HeatMap* map = picked_ ? mapOf(picked_->heat) : nullptr;
    if (map == nullptr || !picked_) {
        return {};
    }
    const Crossing* crossing = crossingOf(*picked_);
    return crossing != nullptr
               ? tr("Safe to %1").arg(toQt(spell(*crossing)))
               : toQt(text::bytes(static_cast<Bytes>(map->values[map->placeAt(picked_->arrival.value_or(Vec3{}))])));
}

std::optional<Scenario> Analyst::pickedScenario() const {
    if (!picked_ || !analysis_) {
        return std::nullopt;
    }
    const Storage storage = analysis_->speed ? analysis_->speed->storage : request_.storage.value_or(Storage{});
    if (const Crossing* safe = crossingOf(*picked_)) { // a little too fast, so that there is something to see
        return scenarioOf(bench_.world(), analysis_->player, storage, {safe->from, safe->to, safe->speed * 1.1},
                          flawOf(picked_->heat));
    }
    return scenarioOf(bench_.world(), analysis_->player, storage, picked_->arrival.value_or(Vec3{}));
}

void Analyst::playPicked() {
    if (const std::optional<Scenario> scenario = pickedScenario(); scenario && bench_.play(*scenario)) {
        emit bench_.said(picked_ && picked_->arrival ? tr("The player arrives there.")
                                                     : tr("The player crosses it 10 % faster than is safe."));
    }
}

void Analyst::addTo(Overlay& overlay) const {
    const HeatMap* map = mapOf(heat_);
    if (map == nullptr || !analysis_) {
        return;
    }
    const bool onGround = map->upward() == 2 && map->bounds().size().y == 0;
    const Grid* grid = bench_.grid();
    for (Overlay::Wash wash : washes_) {
        if (!onGround && map->upward() == 2 && grid != nullptr) { // the worst of all layers, drawn in the active one
            wash.area.min.y = wash.area.max.y = grid->bounds(EndlessCell{1, 1, bench_.focus().view.layer}).centre().y;
        }
        overlay.washes.push_back(wash);
    }
    const Overlay::Style white{qRgb(255, 255, 255), 2.5F, false, onGround};
    if (const Crossing* crossing = picked_ ? crossingOf(*picked_) : nullptr) {
        overlay.strokes.push_back({crossing->from, crossing->to, white});
        overlay.markers.push_back({crossing->from, Mark::teleport, {}, white});
        overlay.markers.push_back({crossing->to, Mark::waypoint, pickedText(), white});
    } else if (picked_ && picked_->arrival) {
        overlay.markers.push_back({*picked_->arrival, Mark::teleport, pickedText(), white});
    }
    for (std::size_t place = 0; heat_ == Heat::memory && place < analysis_->memory.worst.size(); ++place) {
        overlay.markers.push_back(
            {analysis_->memory.worst[place].position, std::nullopt, QString::number(place + 1), white});
    }
}

} // namespace farfield
