#include "limit_monitor.h"

#include "block_text.h"
#include "farfield/simulation/report_format.h"

namespace farfield {

LimitMonitor::LimitMonitor(const SummaryLimits& limits, const Engine& engine, const ScenarioActors& actors,
                           const GroundMeter& meter)
    : engine_(engine), actors_(actors), meter_(meter) {
    using namespace fields;
    forEachFigure({.assetLoads = 0}, [&](const Field& figure, auto value) {
        using T = decltype(value(Summary{}));
        describe(Of<SummaryLimits>{}, [&]<class L>(const Field& field, L SummaryLimits::* member, auto) {
            if constexpr (std::is_same_v<L, std::optional<T>>) {
                if (const L& given = limits.*member; field.key == figure.key && given) {
                    const T limit = *given;
                    watched_.push_back({field.key, [=](const Summary& summary) { return value(summary) > limit; },
                                        [=](const Summary& summary) {
                                            return BrokenLimit{std::string(field.key),
                                                               toDouble(limit),
                                                               toDouble(value(summary)),
                                                               {},
                                                               text::join(field.key, " is ",
                                                                          formatValue(value(summary)),
                                                                          ", over its limit of ", formatValue(limit))};
                                        }});
                }
            }
        });
    });
}

void LimitMonitor::check(const Summary& summary, const Update& update, Time now) {
    for (const Event& event : update.events) {
        lastMover_ = event.kind == EventKind::playerEnteredCell ? event.player : lastMover_;
    }
    for (Watched& watched : watched_) {
        if (!watched.first && watched.isOver(summary)) {
            watched.first.emplace(locateBreach(watched.figure, update)).time = now;
        }
    }
}

Breach LimitMonitor::locatePlayer(PlayerId player) const {
    Breach breach;
    for (const ActorState& member : actors_.members()) {
        breach.player = player && member.player == player ? member.name : breach.player;
    }
    int worst = -1;
    for (const PlayerPattern& pattern : engine_.patterns(player)) {
        const WorldCell cell = engine_.cell(pattern.grouping, pattern.cell).value_or(WorldCell{});
        // A block that is being split has no wanted LOD, so ask the cell's users.
        const std::vector<User> users = engine_.users(pattern.grouping, pattern.cell);
        // A grouping that is off, or that waits for its swap, shows nothing on purpose.
        const bool hidden =
            !engine_.groupingOn(pattern.grouping) ||
            (engine_.statistics().switching && !engine_.world().groupings[pattern.grouping].when.empty());
        const int severity = users.empty() || hidden             ? 0
                             : cell.shownLod == 0                ? 2
                             : cell.shownLod > users.front().lod ? 1
                                                                 : 0;
        if (severity > worst) {
            worst = severity;
            breach.grouping = pattern.grouping;
            breach.cell = pattern.cell;
        }
    }
    return breach;
}

LimitMonitor::BlockBreach LimitMonitor::locateBreach(std::string_view figure, const Update& update) const {
    const GroundMeter::Culprits& culprits = meter_.culprits();
    for (const auto& [name, player] : {std::pair{"void_time", culprits.voidTime},
                                       {"coarse_time", culprits.coarseTime},
                                       {"longest_ground_wait", culprits.groundWait},
                                       {"longest_full_wait", culprits.fullWait}}) {
        if (figure == name) {
            return {locatePlayer(player)};
        }
    }
    if (const auto degraded = figure == "degraded_time" ? engine_.degradedCells() : std::vector<DegradedCell>();
        !degraded.empty()) {
        return locateBlock(degraded.front().grouping, degraded.front().cell, degraded.front().span);
    }
    // The other limits count sets. Blame this update's last such event and a player that uses its cell, or else the
    // player that moved last.
    const auto counts = [figure](const Event& event) {
        return figure == "pool_hits"          ? event.kind == EventKind::reuse
               : figure == "worst_frame_time" ? event.kind == EventKind::attach || event.kind == EventKind::detach
               : figure == "loads" || figure == "peak_bytes"
                   ? event.kind == EventKind::load
                   : event.kind == EventKind::free || (event.kind == EventKind::pool && figure == "cancelled");
    };
    const auto event = std::find_if(update.events.rbegin(), update.events.rend(), counts);
    return event != update.events.rend() && figure != "asset_loads"
               ? locateBlock(event->grouping, event->cell, event->span)
               : BlockBreach{locatePlayer(lastMover_)};
}

LimitMonitor::BlockBreach LimitMonitor::locateBlock(int grouping, const EndlessCell& cell, int span) const {
    const std::vector<User> users = engine_.users(grouping, cell);
    const auto player = std::ranges::find(users, UserKind::player, &User::kind);
    const std::string name = player != users.end() ? player->name
                             : users.empty()       ? locatePlayer(lastMover_).player
                                                   : "";
    return {{{}, name, grouping, cell}, span};
}

std::vector<BrokenLimit> LimitMonitor::broken(const Summary& summary) const {
    std::vector<BrokenLimit> result;
    for (const Watched& watched : watched_) {
        if (const std::optional<BlockBreach>& first = watched.first) {
            BrokenLimit& limit = result.emplace_back(watched.describe(summary));
            limit.first = static_cast<const Breach&>(*first);
            limit.message +=
                text::join("; first at ", formatValue(first->time),
                           first->player.empty() ? "" : ", for " + text::quote(first->player),
                           first->cell ? text::join(", in ", blockText(*first->cell, first->span), " of ",
                                                    text::quote(engine_.world().groupings[first->grouping].name))
                                       : "");
        }
    }
    return result;
}

} // namespace farfield
