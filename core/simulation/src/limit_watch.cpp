#include "limit_watch.h"

#include "spelling.h"

namespace farfield {

LimitWatch::LimitWatch(const SummaryLimits& limits, const Engine& engine, const Cast& cast, const GroundMeter& meter)
    : engine_(engine), cast_(cast), meter_(meter) {
    using namespace fields;
    describe(Of<Summary>{}, [&]<class T>(const Field& figure, T Summary::* value, auto) {
        describe(Of<SummaryLimits>{}, [&]<class L>(const Field& field, L SummaryLimits::* member, auto) {
            if constexpr (std::is_same_v<L, std::optional<T>>) {
                if (const L& given = limits.*member; field.key == figure.key && given) {
                    const T limit = *given;
                    watched_.push_back({field.key, [=](const Summary& summary) { return summary.*value > limit; },
                                        [=](const Summary& summary) {
                                            return BrokenLimit{std::string(field.key),
                                                               magnitude(limit),
                                                               magnitude(summary.*value),
                                                               {},
                                                               text::join(field.key, " is ", spell(summary.*value),
                                                                          ", over its limit of ", spell(limit))};
                                        }});
                }
            }
        });
    });
}

void LimitWatch::look(const Summary& summary, const Update& update, Time now) {
    for (const Event& event : update.events) {
        lastMover_ = event.kind == EventKind::playerEnteredCell ? event.player : lastMover_;
    }
    for (Watched& watched : watched_) {
        if (!watched.first && watched.isOver(summary)) {
            watched.first.emplace(witnessOf(watched.figure, update)).time = now;
        }
    }
}

Witness LimitWatch::groundOf(PlayerId player) const {
    Witness witness;
    for (const CastMember& member : cast_.members()) {
        witness.player = player && member.player == player ? member.name : witness.player;
    }
    int worst = -1;
    for (const PlayerPattern& pattern : engine_.patterns(player)) {
        const WorldCell cell = engine_.cell(pattern.grouping, pattern.cell).value_or(WorldCell{});
        const int lack = cell.wantedLod == 0 ? 0 : cell.shownLod == 0 ? 2 : cell.shownLod > cell.wantedLod ? 1 : 0;
        if (lack > worst) {
            worst = lack;
            witness.grouping = pattern.grouping;
            witness.cell = pattern.cell;
        }
    }
    return witness;
}

Witness LimitWatch::witnessOf(std::string_view figure, const Update& update) const {
    const GroundMeter::Culprits& culprits = meter_.culprits();
    for (const auto& [name, player] : {std::pair{"void_time", culprits.voidTime},
                                       {"coarse_time", culprits.coarseTime},
                                       {"longest_ground_wait", culprits.groundWait},
                                       {"longest_full_wait", culprits.fullWait}}) {
        if (figure == name) {
            return groundOf(player);
        }
    }
    // The others count sets: this update's last of that kind, and a player that uses it, or else the last to move.
    const auto counts = [figure](const Event& event) {
        return figure == "pool_hits" ? event.kind == EventKind::reuse
               : figure == "loads" || figure == "peak_bytes"
                   ? event.kind == EventKind::load
                   : event.kind == EventKind::free || (event.kind == EventKind::pool && figure == "cancelled");
    };
    Witness witness = groundOf(lastMover_);
    if (const auto event = std::find_if(update.events.rbegin(), update.events.rend(), counts);
        event != update.events.rend()) {
        const std::vector<User> users = engine_.users(event->grouping, event->cell);
        const auto player = std::ranges::find(users, UserKind::player, &User::kind);
        witness = {{},
                   player != users.end() ? player->name
                   : users.empty()       ? witness.player
                                         : "",
                   event->grouping,
                   event->cell};
    }
    return witness;
}

std::vector<BrokenLimit> LimitWatch::broken(const Summary& summary) const {
    std::vector<BrokenLimit> result;
    for (const Watched& watched : watched_) {
        if (const std::optional<Witness>& first = watched.first) {
            BrokenLimit& limit = result.emplace_back(watched.describe(summary));
            limit.first = *first;
            limit.message += text::join(
                "; first at ", spell(first->time), first->player.empty() ? "" : ", for " + text::quote(first->player),
                first->cell ? text::join(", in ", text::cell(*first->cell), " of ",
                                         text::quote(engine_.world().groupings[first->grouping].name))
                            : "");
        }
    }
    return result;
}

} // namespace farfield
