#include "explainer.h"

#include "farfield/preview/labels.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"

#include <fmt/format.h>

namespace farfield {
namespace {

class CellExplainer {
public:
    CellExplainer(const Run& run, const PreviewSnapshot& snapshot, bool isPast, const CellAddress& address, Time now)
        : run_(run),
          snapshot_(snapshot),
          isPast_(isPast),
          address_(address),
          now_(now),
          grouping_(snapshot.scene->world->groupings[address.grouping]),
          grid_(snapshot.scene->grids[address.grouping]),
          cell_(snapshot.states->find(address)),
          users_(isPast ? std::vector<User>() : run.engine().users(address.grouping, address.cell)),
          sets_(*snapshot.scene->world, grouping_, grid_) {}

    Explanation explain() const {
        Explanation result{grouping_.name + ", " + text::cell(address_.cell),
                           (isPast_ ? "At " + secondsLabel(snapshot_.time) + ": " : "") + state() + unusedSets(),
                           facts()};
        for (int lod = 1; lod <= std::ssize(grouping_.lods); ++lod) {
            if (const std::string names = usersAt(lod, SIZE_MAX); !names.empty()) {
                result.users.emplace_back(text::join("LOD ", lod), names);
            }
        }
        const std::deque<Journal::Entry>& entries = run_.journal().entries();
        for (auto entry = entries.rbegin(); entry != entries.rend() && result.history.size() < 12; ++entry) {
            if (entry->address == address_ && (!isPast_ || entry->time <= snapshot_.time)) {
                result.history.emplace_back(secondsLabel(entry->time),
                                            (entry->lod != 0 ? text::join("LOD ", entry->lod, " ") : "") +
                                                entry->description());
            }
        }
        return result;
    }

private:
    static std::string nameOf(const User& user) {
        switch (user.kind) {
        case UserKind::region:
            return "region " + user.name;
        case UserKind::keepAlive:
            return "keep-alive " + user.name;
        case UserKind::script:
            return user.count == 1 ? "a script" : text::join("a script (", user.count, " users)");
        default:
            return user.name;
        }
    }

    /// The users of one LOD, as in "hero, bird and 3 others".
    std::string usersAt(int lod, std::size_t maxNames) const {
        std::vector<std::string> names;
        for (const User& user : users_) {
            if (user.lod == lod) {
                names.push_back(nameOf(user));
            }
        }
        if (const std::size_t count = names.size(); count > maxNames) {
            names.resize(maxNames);
            names.back() = text::join(count - maxNames + 1, " others");
        }
        return names.size() < 2
                   ? fmt::to_string(fmt::join(names, ""))
                   : fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
    }

    /// Who asks for a LOD, as in "hero asks" or "hero and bird ask".
    std::string whoAsks(int lod) const {
        return isPast_ ? "its best user asks"
                       : usersAt(lod, 3) + (std::ranges::count(users_, lod, &User::lod) == 1 ? " asks" : " ask");
    }

    bool isInGrid() const { return !grid_.clip({address_.cell, address_.cell}).empty(); }

    std::string state() const {
        if (cell_ == nullptr) {
            return !isInGrid() ? "Absent, because it lies beyond the end of the grid."
                   : grid_.isDisabled(grid_.gridCell(address_.cell))
                       ? "Absent, because its grid cell is disabled: it has no content to load."
                   : !grid_.hasContent(address_.cell) ? "Absent, because the grouping has no object in it."
                                                      : "Absent, because no player, region or keep-alive asks for it.";
        }
        const int wanted = cell_->wantedLod;
        if (wanted == 0) {
            return text::join("Held at LOD ", cell_->shownLod, ": nothing asks for it, but the keep box of ", holders(),
                              " touches it.");
        }
        std::string others;
        for (int lod = wanted + 1; !users_.empty() && lod <= users_.back().lod; ++lod) {
            others += usersAt(lod, 3).empty() ? "" : text::join("; ", whoAsks(lod), " for LOD ", lod);
        }
        if (cell_->shownLod == wanted) {
            return text::join("LOD ", wanted, ", because ", whoAsks(wanted), " for it", others, ".");
        }
        return text::join("Late: ", whoAsks(wanted), " for LOD ", wanted, ", ", delay(), others,
                          ". Until then it shows ",
                          cell_->shownLod == 0 ? "nothing" : text::join("LOD ", cell_->shownLod), ".");
    }

    /// The wanted set's shared assets that have not loaded, the largest first.
    std::vector<int> missingAssets() const {
        if (!sets_.sharesAssets()) {
            return {};
        }
        std::vector<int> assets = sets_.assetsOf(cell_->wantedLod, grid_.gridCell(address_.cell));
        std::erase_if(assets, [this](int asset) {
            const AssetView* view = snapshot_.assets->find(asset);
            return view != nullptr && view->loaded;
        });
        std::stable_sort(assets.begin(), assets.end(),
                         [&catalog = *sets_.assets()](int a, int b) { return catalog.bytes(a) > catalog.bytes(b); });
        return assets;
    }

    Bytes bytesOf(const std::vector<int>& assets) const {
        Bytes total = 0;
        for (const int asset : assets) {
            total += sets_.assets()->bytes(asset);
        }
        return total;
    }

    /// Why an asset holds the wanted set up, or an empty string if none does.
    std::string assetDelay() const {
        const std::vector<int> missing = missingAssets();
        if (missing.empty()) {
            return {};
        }
        const AssetCatalog& catalog = *sets_.assets();
        if (cell_->progress == Progress::failed) {
            const auto& failed = run_.journal().failedAssets();
            for (const int asset : missing) {
                if (const auto failure = failed.find(catalog[asset].name); failure != failed.end()) {
                    return "which cannot load, because " + failure->second;
                }
            }
            return {};
        }
        return text::join("which waits for the asset ", text::quote(catalog[missing.front()].name),
                          missing.size() > 1 ? text::join(" and ", missing.size() - 1, " more") : "", " (",
                          text::bytes(bytesOf(missing)), ")");
    }

    std::string delay() const {
        if (std::string byAsset = assetDelay(); !byAsset.empty()) {
            return byAsset;
        }
        switch (cell_->progress) {
        case Progress::queued:
            return text::join("which is one of ", snapshot_.statistics.queued, " that wait for the ",
                              snapshot_.scene->world->budget.loads, " load slots");
        case Progress::awaitingRetry:
            return "whose load failed and is about to be tried again";
        case Progress::ready:
            return "which has loaded and waits its turn in the attach budget";
        case Progress::failed:
            return "whose load failed three times (" + run_.journal().failureOf(address_) + ")";
        case Progress::loading:
        case Progress::none:
            break;
        }
        return "which is loading";
    }

    std::string holders() const {
        std::vector<std::string> names;
        for (const Actor& actor : snapshot_.actors) {
            if (actor.keepAlive && actor.keepAlive->grouping == grouping_.name &&
                grid_.touchedBy(actor.keepAlive->keepBox()).contains(address_.cell)) {
                names.push_back(actor.name);
            }
        }
        return fmt::to_string(fmt::join(names, ", "));
    }

    /// Pools are keyed by grid cell, so a pooled set from another repeat belongs to the cell too.
    bool belongsToCell(const UnusedSet& set) const {
        return set.kind == UnusedSet::Kind::cancelled
                   ? set.address == address_
                   : set.address.grouping == address_.grouping && grid_.hasContent(address_.cell) &&
                         grid_.gridCell(set.address.cell) == grid_.gridCell(address_.cell);
    }

    std::string unusedSets() const {
        std::string result;
        for (const UnusedSet& set : snapshot_.states->unusedSets) {
            if (!belongsToCell(set)) {
                continue;
            }
            if (set.kind == UnusedSet::Kind::cancelled) {
                result += text::join(" A load of LOD ", set.lod, " was cancelled, and keeps its slot until it ends.");
            } else if (set.kind == UnusedSet::Kind::marked) {
                const std::optional<Time> sweep =
                    isPast_ ? std::nullopt : run_.engine().nextSweep(address_.grouping, set.lod);
                result +=
                    text::join(" Its LOD ", set.lod,
                               " set is pooled but out of every tracked player's reach, so the next sweep frees it",
                               sweep ? ", in " + secondsLabel(std::max(*sweep - now_, Time{0})) : "", ".");
            } else {
                result += text::join(" Its LOD ", set.lod, " set is pooled, and would come back without a load.");
            }
        }
        return result;
    }

    std::string extents() const {
        const Bounds bounds = grid_.bounds(address_.cell);
        std::vector<std::string> lines;
        for (const int dimension : {1, 2, 0}) {
            if (const int axis = grid_.component(dimension); dimension < grid_.dimensions()) {
                lines.push_back(text::join(std::string_view("xyz").substr(axis, 1), " ", bounds.min[axis], " to ",
                                           bounds.max[axis], " m"));
            }
        }
        return fmt::to_string(fmt::join(lines, "\n"));
    }

    std::string neighbours() const {
        constexpr std::array sideNames{"west", "east", "south", "north", "bottom", "top"};
        std::vector<std::string> lines;
        for (const Side side : allSides) {
            if (const CellView* other = snapshot_.states->find({address_.grouping, beside(address_.cell, side)});
                other != nullptr && other->shownLod != 0) {
                lines.push_back(text::join(sideNames[static_cast<std::size_t>(side)], " LOD ", other->shownLod));
            }
        }
        return lines.empty() ? "none shown" : fmt::to_string(fmt::join(lines, "\n"));
    }

    Explanation::Facts facts() const {
        Explanation::Facts facts{{"Endless cell", text::cell(address_.cell)}};
        if (isInGrid()) {
            facts.emplace_back("Grid cell", text::cell(firstPlaceOf(grid_.gridCell(address_.cell))));
        }
        facts.emplace_back("Bounds", extents());
        facts.emplace_back("Neighbours", neighbours());
        const std::optional<WorldCell> live =
            isPast_ ? std::nullopt : run_.engine().cell(address_.grouping, address_.cell);
        if (cell_ != nullptr && cell_->shownLod != 0) {
            facts.emplace_back("Chunks", (live ? text::join(live->chunks, ", ") : "") + text::bytes(cell_->bytes));
        }
        if (grid_.hasContent(address_.cell)) {
            addContent(facts);
        }
        if (cell_ != nullptr && isPast_) {
            facts.emplace_back("Users", std::to_string(cell_->users));
        }
        return facts;
    }

    /// Adds the objects and assets of the set that is shown, or else of the one that would be.
    void addContent(Explanation::Facts& facts) const {
        // The set of a deleted LOD stays until its successor is ready.
        const bool shown = cell_ != nullptr && cell_->shownLod != 0 && cell_->shownLod <= grouping_.lods.size();
        const int lod = shown ? cell_->shownLod
                        : cell_ != nullptr
                            ? std::clamp<int>(cell_->wantedLod, 1, static_cast<int>(grouping_.lods.size()))
                            : 1;
        const GridCell content = grid_.gridCell(address_.cell);
        if (grid_.objects() != nullptr) {
            facts.emplace_back("Objects", text::join(grid_.objects()->count(lod, content), " at LOD ", lod));
        }
        if (const std::vector<int> assets = sets_.assetsOf(lod, content); !assets.empty()) {
            facts.emplace_back("Assets", text::join(assets.size(), ", ", text::bytes(bytesOf(assets)),
                                                    sets_.sharesAssets() ? ", shared" : ", its own copies"));
        }
    }

    const Run& run_;
    const PreviewSnapshot& snapshot_;
    bool isPast_;
    CellAddress address_;
    Time now_;
    const Grouping& grouping_;
    const Grid& grid_;
    const CellView* cell_;
    std::vector<User> users_;
    SetCatalog sets_;
};

} // namespace

Explanation explainCell(const Run& run, const PreviewSnapshot& snapshot, bool isPast, const CellAddress& address,
                        Time now) {
    return address.grouping < std::ssize(snapshot.scene->grids)
               ? CellExplainer(run, snapshot, isPast, address, now).explain()
               : Explanation{};
}

} // namespace farfield
