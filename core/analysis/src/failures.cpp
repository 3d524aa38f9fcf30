#include "failures.h"

#include "farfield/analysis/landmarks.h"
#include "farfield/simulation/modelled_storage.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/text.h"
#include "remedies.h"

#include <deque>

namespace farfield {
namespace {

std::string setName(const Engine& engine, int grouping, const EndlessCell& cell, int span, int lod) {
    const Grouping& own = engine.world().groupings[grouping];
    return text::join(own.lods.size() > 1 ? text::join("LOD ", lod, " of ") : "", text::quote(own.name), " in ",
                      formatBlock(cell, span));
}

/// The part of the memory that is largest, and the heaviest thing in it. `underWay` has the loads of sets not yet
/// shown.
std::string heaviestInMemory(const Engine& engine, const std::vector<Event>& underWay) {
    const std::vector<WorldCell> cells = engine.cells();
    std::vector<Bytes> ofGroupings(engine.world().groupings.size());
    for (const WorldCell& cell : cells) {
        ofGroupings[cell.grouping] += cell.bytes;
    }
    const auto grouping = static_cast<int>(std::ranges::max_element(ofGroupings) - ofGroupings.begin());
    const MemoryUse use = engine.memoryUse();
    const auto load = std::ranges::max_element(underWay, {}, &Event::bytes);
    const std::string ledBy = load == underWay.end() ? ""
                                                     : text::join(", led by ", text::bytes(load->bytes), " in ",
                                                                  formatBlock(load->cell, load->span));
    const std::string loading =
        use.loading > 0 ? ", and " + text::bytes(use.loading) + " more is on its way" + ledBy : "";
    if (use.assets > ofGroupings[grouping]) {
        const ResidentAsset asset = std::ranges::max(engine.residentAssets(), {}, &ResidentAsset::bytes);
        return text::join("Assets take ", text::bytes(use.assets), ", led by ", quoteAsset(engine.asset(asset.asset)),
                          " with ", text::bytes(asset.bytes), loading);
    }
    if (ofGroupings[grouping] == 0) {
        return use.loading > 0 ? "Loads in flight take " + text::bytes(use.loading) + ledBy : "";
    }
    const WorldCell& cell = *std::ranges::max_element(
        cells, {}, [grouping](const WorldCell& each) { return each.grouping == grouping ? each.bytes : 0; });
    return text::join(text::quote(engine.world().groupings[grouping].name), " takes ",
                      text::bytes(ofGroupings[grouping]), ", led by ", text::bytes(cell.bytes), " in ",
                      formatBlock(cell.cell, cell.span), loading);
}

std::string costliestInUpdate(const Engine& engine, const Update& update) {
    const auto costOf = [&engine](const Event& event) {
        const bool counts = event.kind == EventKind::attach || event.kind == EventKind::detach;
        const SetSpec spec = counts ? engine.spec(event.grouping, event.lod, event.gridCell) : SetSpec{};
        return event.kind == EventKind::attach ? spec.attachTime : spec.detachTime;
    };
    const auto event = std::ranges::max_element(update.events, {}, costOf);
    const auto sets = std::ranges::count_if(update.events, [&](const Event& each) { return costOf(each) > Time{0}; });
    return sets == 0 ? ""
                     : text::join(event->kind == EventKind::attach ? "Attaching " : "Detaching ",
                                  setName(engine, event->grouping, event->cell, event->span, event->lod), " takes ",
                                  std::round(toSeconds(costOf(*event)) * 1e6) / 1e3, " ms",
                                  sets > 1 ? text::join(", with ", sets - 1, sets == 2 ? " more set" : " more sets",
                                                        " in the same update")
                                           : "");
}

/// Follows a run up to its trouble.
class TroubleFinder {
public:
    TroubleFinder(Check& check, const Sources& sources) : check_(check), sources_(sources) {}

    void watch(const Engine& engine, const Update& update, const Playback& playback, Time breach) {
        for (const Event& event : update.events) {
            if (event.kind == EventKind::load || event.kind == EventKind::loadAsset) {
                loads_.push_back(event);
            }
            if (event.kind == EventKind::load) {
                underWay_.push_back(event);
            } else if (event.kind == EventKind::attach || event.kind == EventKind::pool ||
                       event.kind == EventKind::free) {
                std::erase_if(underWay_, [&event](const Event& load) { return load.set == event.set; });
            }
        }
        // Those that are running, and as many before them.
        while (std::ssize(loads_) > 2 * std::ptrdiff_t{engine.world().budget.loads}) {
            loads_.pop_front();
        }
        // A peak is explained where it is highest, and anything else where it begins.
        const double value = check_.figure == "peak_bytes"         ? static_cast<double>(engine.statistics().peakBytes)
                             : check_.figure == "worst_frame_time" ? toSeconds(update.frameTime)
                                                                   : static_cast<double>(playback.time() >= breach);
        if (playback.time() >= breach && value > highest_) {
            highest_ = value;
            describe(engine, update, playback);
        }
    }

    /// The player that the limit blames, if any.
    std::string player;

private:
    void describe(const Engine& engine, const Update& update, const Playback& playback) {
        check_.time = playback.time();
        for (const ActorState& actor : playback.actors()) {
            if (actor.player && (actor.name == player || player.empty())) {
                check_.position = actor.position;
                break;
            }
        }
        check_.heaviest = check_.figure == "peak_bytes" || check_.figure == "degraded_time"
                              ? heaviestInMemory(engine, underWay_)
                          : check_.figure == "worst_frame_time" ? costliestInUpdate(engine, update)
                                                                : heaviestLoad(engine);
    }

    std::string heaviestLoad(const Engine& engine) const {
        if (loads_.empty()) {
            return "";
        }
        const auto toRead = [&](const Event& each) { return bytesRead(engine, sources_, each); };
        const Event& load = *std::ranges::max_element(loads_, {}, toRead);
        const Statistics totals = engine.statistics();
        const std::int64_t waiting = totals.queued + totals.running + totals.ready;
        return text::join(totals.switching ? "A switch is changing, and " : "", waiting,
                          waiting == 1 ? " load is" : " loads are", " not done, and the heaviest just then is ",
                          load.kind == EventKind::loadAsset
                              ? "the asset " + quoteAsset(engine.asset(load.asset))
                              : setName(engine, load.grouping, load.cell, load.span, load.lod),
                          ", with ", text::bytes(toRead(load)), " to read");
    }

    Check& check_;
    const Sources& sources_;
    std::deque<Event> loads_;
    std::vector<Event> underWay_;
    double highest_ = 0;
};

} // namespace

void explainFailure(Check& check, const TargetPlatform& platform, const Sources& sources, Work& work) {
    const World& world = platform.world;
    const Scenario witness = check.witness.value_or(Scenario{});
    const std::optional<BrokenLimit> broken = brokenLimit(world, witness, sources, check.figure, work);
    if (!broken) {
        return;
    }
    // A hard budget degrades far cells long before the ground, whose time the search has given.
    const Time breach = check.figure == "degraded_time" ? check.time.value_or(broken->first.time) : broken->first.time;
    TroubleFinder finder(check, sources);
    finder.player = broken->first.player;
    simulate(world, witness, sources,
             stoppedBy(work, [&](const Engine& engine, const Update& update, const Playback& playback) {
                 finder.watch(engine, update, playback, breach);
             }));
    addAdvice(check, platform, witness, sources, *broken, work);
    if (check.position) {
        check.place = nameOfPlace(world, *check.position);
        check.message +=
            ", " + check.place + (check.place.starts_with("at [") ? "" : ", at " + formatValue(*check.position));
    }
    check.message += check.heaviest.empty() ? "." : ". " + check.heaviest + ".";
    const std::vector<std::string_view> advice(check.advice.begin(), check.advice.end());
    check.message += advice.empty() ? "" : " On this route it would help to " + text::alternatives(advice) + ".";
}

} // namespace farfield
