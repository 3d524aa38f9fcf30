#include "preview/explanation.h"

#include "document/qt_text.h"
#include "farfield/world/text.h"

#include <QCoreApplication>

namespace farfield {
namespace {

class Explainer {
    Q_DECLARE_TR_FUNCTIONS(Explainer)

public:
    Explainer(const Run& run, const Moment& moment, bool isPast, const Place& place, Time now)
        : run_(run),
          moment_(moment),
          isPast_(isPast),
          place_(place),
          now_(now),
          grid_(moment.setting->grids[place.grouping]),
          cell_(moment.states->find(place)),
          users_(isPast ? std::vector<User>() : run.engine().users(place.grouping, place.cell)) {}

    Explanation explain() const {
        const Grouping& grouping = moment_.setting->world->groupings[place_.grouping];
        Explanation result{toQt(grouping.name) + ", " + toQt(text::cell(place_.cell)), (state() + spares()).trimmed(),
                           facts()};
        if (isPast_) {
            result.sentence = tr("At %1: %2").arg(spellSeconds(moment_.time), result.sentence);
        }
        for (int lod = 1; lod <= std::ssize(grouping.lods); ++lod) {
            if (const QString names = usersAt(lod, SIZE_MAX); !names.isEmpty()) {
                result.users.append({tr("LOD %1").arg(lod), names});
            }
        }
        const std::deque<Journal::Entry>& entries = run_.journal().entries();
        for (auto entry = entries.rbegin(); entry != entries.rend() && result.history.size() < 12; ++entry) {
            if (entry->place == place_ && (!isPast_ || entry->time <= moment_.time)) {
                result.history.append({spellSeconds(entry->time),
                                       (entry->lod != 0 ? tr("LOD %1 ").arg(entry->lod) : "") + entry->wording()});
            }
        }
        return result;
    }

private:
    static QString nameOf(const User& user) {
        const QString name = toQt(user.name);
        return user.kind == UserKind::region      ? tr("region %1").arg(name)
               : user.kind == UserKind::keepAlive ? tr("keep-alive %1").arg(name)
               : user.kind == UserKind::script
                   ? (user.count == 1 ? tr("a script") : tr("a script (%1 users)").arg(user.count))
                   : name;
    }

    QString usersAt(int lod, std::size_t most) const {
        QStringList names;
        for (const User& user : users_) {
            if (user.lod == lod) {
                names << nameOf(user);
            }
        }
        if (const auto count = static_cast<std::size_t>(names.size()); count > most) {
            names.resize(static_cast<qsizetype>(most) - 1);
            names << tr("%1 others").arg(count - most + 1);
        }
        return names.size() < 2 ? names.join("")
                                : names.first(names.size() - 1).join(", ") + tr(" and ") + names.last();
    }

    /// "hero asks", "hero and bird ask".
    QString asking(int lod) const {
        const auto count =
            std::count_if(users_.begin(), users_.end(), [lod](const User& user) { return user.lod == lod; });
        return isPast_ ? tr("its best user asks") : usersAt(lod, 3) + (count == 1 ? tr(" asks") : tr(" ask"));
    }

    QString state() const {
        if (cell_ == nullptr) {
            return grid_.clip({place_.cell, place_.cell}).empty()
                       ? tr("Absent, because it lies beyond the end of the grid.")
                   : !grid_.hasContent(place_.cell)
                       ? tr("Absent, because its grid cell is disabled: it has no content to load.")
                       : tr("Absent, because no player, region or keep-alive asks for it.");
        }
        const int wanted = cell_->wantedLod;
        if (wanted == 0) {
            return tr("Held at LOD %1: nothing asks for it, but the keep box of %2 touches it.")
                .arg(cell_->shownLod)
                .arg(holders());
        }
        QString others;
        for (int lod = wanted + 1; !users_.empty() && lod <= users_.back().lod; ++lod) {
            others += usersAt(lod, 3).isEmpty() ? "" : tr("; %1 for LOD %2").arg(asking(lod), QString::number(lod));
        }
        if (cell_->shownLod == wanted) {
            return tr("LOD %1, because %2 for it%3.").arg(QString::number(wanted), asking(wanted), others);
        }
        const QString meanwhile = cell_->shownLod == 0 ? tr("Until then it shows nothing.")
                                                       : tr("Until then it shows LOD %1.").arg(cell_->shownLod);
        return tr("Late: %1 for LOD %2, %3%4. %5")
            .arg(asking(wanted), QString::number(wanted), delay(), others, meanwhile);
    }

    QString delay() const {
        switch (cell_->progress) {
        case Progress::queued:
            return tr("which is one of %1 that wait for the %2 load slots")
                .arg(moment_.statistics.queued)
                .arg(moment_.setting->world->budget.loads);
        case Progress::awaitingRetry:
            return tr("whose load failed and is about to be tried again");
        case Progress::ready:
            return tr("which has loaded and waits its turn in the attach budget");
        case Progress::failed:
            return tr("whose load failed three times (%1)").arg(run_.journal().failureOf(place_));
        case Progress::loading:
        case Progress::none:
            break;
        }
        return tr("which is loading");
    }

    QString holders() const {
        QStringList names;
        for (const Actor& actor : moment_.actors) {
            if (actor.keepAlive &&
                actor.keepAlive->grouping == moment_.setting->world->groupings[place_.grouping].name &&
                grid_.touchedBy(actor.keepAlive->keepBox()).contains(place_.cell)) {
                names << toQt(actor.name);
            }
        }
        return names.join(", ");
    }

    /// Pools go by grid cell, so a set from another repeat counts.
    QString spares() const {
        QString result;
        for (const SpareSet& set : moment_.states->spares) {
            const bool here = set.kind == SpareSet::Kind::cancelled
                                  ? set.place == place_
                                  : set.place.grouping == place_.grouping && grid_.hasContent(place_.cell) &&
                                        grid_.gridCell(set.place.cell) == grid_.gridCell(place_.cell);
            const std::optional<Time> sweep =
                here && !isPast_ ? run_.engine().nextSweep(place_.grouping, set.lod) : std::nullopt;
            if (here && set.kind == SpareSet::Kind::cancelled) {
                result += tr(" A load of LOD %1 was cancelled, and keeps its slot until it ends.").arg(set.lod);
            } else if (here && set.kind == SpareSet::Kind::marked) {
                result += tr(" Its LOD %1 set is pooled but out of every tracked player's reach, so the next sweep "
                             "frees it%2.")
                              .arg(set.lod)
                              .arg(sweep ? tr(", in %1").arg(spellSeconds(std::max(*sweep - now_, Time{0}))) : "");
            } else if (here) {
                result += tr(" Its LOD %1 set is pooled, and would come back without a load.").arg(set.lod);
            }
        }
        return result;
    }

    Explanation::Facts facts() const {
        Explanation::Facts facts{{tr("Endless cell"), toQt(text::cell(place_.cell))}};
        if (!grid_.clip({place_.cell, place_.cell}).empty()) {
            facts.append({tr("Grid cell"), toQt(text::cell(firstPlaceOf(grid_.gridCell(place_.cell))))});
        }
        const Bounds bounds = grid_.bounds(place_.cell);
        QStringList extents;
        for (const int dimension : {1, 2, 0}) {
            if (const int axis = grid_.component(dimension); dimension < grid_.dimensions()) {
                extents << toQt(text::join(std::string_view("xyz").substr(axis, 1), " ", bounds.min[axis], " to ",
                                           bounds.max[axis], " m"));
            }
        }
        facts.append({tr("Bounds"), extents.join('\n')});
        const std::array sides{tr("west"), tr("east"), tr("south"), tr("north"), tr("bottom"), tr("top")};
        QStringList neighbours;
        for (const Side side : allSides) {
            if (const CellView* other = moment_.states->find({place_.grouping, beside(place_.cell, side)});
                other != nullptr && other->shownLod != 0) {
                neighbours << tr("%1 LOD %2").arg(sides[static_cast<std::size_t>(side)]).arg(other->shownLod);
            }
        }
        facts.append({tr("Neighbours"), neighbours.isEmpty() ? tr("none shown") : neighbours.join('\n')});
        const std::optional<WorldCell> live = isPast_ ? std::nullopt : run_.engine().cell(place_.grouping, place_.cell);
        if (cell_ != nullptr && cell_->shownLod != 0) {
            facts.append({tr("Chunks"), (live ? tr("%1, ").arg(live->chunks) : "") + toQt(text::bytes(cell_->bytes))});
        }
        if (cell_ != nullptr && isPast_) {
            facts.append({tr("Users"), QString::number(cell_->users)});
        }
        return facts;
    }

    const Run& run_;
    const Moment& moment_;
    bool isPast_;
    Place place_;
    Time now_;
    const Grid& grid_;
    const CellView* cell_;
    std::vector<User> users_;
};

} // namespace

Explanation explain(const Run& run, const Moment& moment, bool isPast, const Place& place, Time now) {
    return place.grouping < std::ssize(moment.setting->grids) ? Explainer(run, moment, isPast, place, now).explain()
                                                              : Explanation{};
}

QString spellSeconds(Time time) {
    return QString::number(toSeconds(time), 'f', time < std::chrono::seconds(100) ? 2 : 1) + " s";
}

QString spellCell(const Grid& grid, const EndlessCell& cell) {
    const GridCell content = grid.gridCell(cell);
    const bool repeated = grid.isRepeat(cell) && !grid.clip({cell, cell}).empty();
    return toQt(text::cell(cell) + (repeated
                                        ? text::join(" (grid ", content.row, ", ", content.column,
                                                     grid.dimensions() == 3 ? text::join(", ", content.layer) : "", ")")
                                        : ""));
}

} // namespace farfield
