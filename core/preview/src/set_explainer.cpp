#include "set_explainer.h"

#include "farfield/preview/labels.h"
#include "farfield/world/text.h"
#include "rule_explainer.h"
#include "user_names.h"

#include <fmt/format.h>

namespace farfield {
namespace {

class SetExplainer {
public:
    SetExplainer(const ExplainedSnapshot& state, int grouping)
        : state_(state),
          snapshot_(state.snapshot),
          grouping_(snapshot_.scene->world->groupings[grouping]),
          grid_(snapshot_.scene->grids[grouping]),
          sets_(*snapshot_.scene->world, grouping_, grid_) {}

    std::string explain(const CellView& view, const std::optional<CellAddress>& cell) const {
        if (view.shownLod != 0 && view.swap != SwapKind::none) {
            return view.swap == SwapKind::split ? beingSplit(view, cell) : beingMerged(view);
        }
        const int wanted = view.wantedLod;
        if (wanted == 0 && !view.held) {
            return text::join("LOD ", view.shownLod,
                              ", which nothing asks for any more. The budget limits the releases of an update, so it "
                              "waits its turn.");
        }
        if (wanted == 0) {
            return text::join("Held at LOD ", view.shownLod, ": nothing asks for it, but the keep box of ",
                              holders(view), " touches it.");
        }
        const bool mayFallBack = grouping_.fallback && view.shownLod == 0;
        if (const std::string who = mayFallBack ? whoAsksBetter(state_, view.block(), wanted) : ""; !who.empty()) {
            return text::join("Late: ", who, " for a better LOD, but the grouping's fallback comes first. That is LOD ",
                              wanted, ", which ", delay(view), ".");
        }
        if (view.askedLod != wanted && grouping_.largestSpan() > 1) {
            const std::string reason = whyNotAsAsked(view);
            return view.shownLod == wanted ? text::join("LOD ", wanted, ", ", reason)
                                           : text::join("Late: LOD ", wanted, " ", delay(view), ". ", meanwhile(view),
                                                        " It is wanted at that LOD, ", reason);
        }
        const UserNames users(state_, view.block());
        if (view.shownLod == wanted) {
            return text::join("LOD ", wanted, ", because ", users.whoAsks(wanted), " for it", worseUsers(users, view),
                              ".");
        }
        return text::join("Late: ", users.whoAsks(wanted), " for LOD ", wanted, ", which ", delay(view),
                          worseUsers(users, view), ". ", meanwhile(view));
    }

    std::string lateness(const CellView& view) const {
        return view.progress == Progress::none
                   ? ""
                   : text::join(" LOD ", view.wantedLod, " ", delay(view), ". ", meanwhile(view));
    }

private:
    using Views = std::vector<const CellView*>;

    /// With spans, a player also uses every larger block around it, which would bury the sentence.
    std::string worseUsers(const UserNames& users, const CellView& view) const {
        return grouping_.largestSpan() == 1 ? users.worseThan(view.wantedLod) : "";
    }

    /// As in "the LOD 2 block at rows 1..2, columns 3..4".
    std::string nameOf(const BlockAddress& block, int lod) const {
        return text::join("the LOD ", lod, block.span == 1 ? " cell at " : " block at ",
                          cellsLabel(block.cells(grid_)));
    }

    /// The other side of a block's swap: what is to replace it, or what it is to replace.
    Views counterparts(const CellView& view) const {
        Views views = snapshot_.states->overlapping(view.address.grouping, view.block().cells(grid_));
        std::erase_if(views, [&view](const CellView* other) { return (other->shownLod != 0) == (view.shownLod != 0); });
        return views;
    }

    /// Why the wanted LOD is not the best that the block's users ask for.
    std::string whyNotAsAsked(const CellView& view) const {
        const int wanted = view.wantedLod;
        if (view.askedLod > wanted && wanted < std::ssize(grouping_.lods)) {
            const BlockAddress larger = snapshot_.states->blockAt(view.address, grouping_.span(wanted + 1));
            if (const std::string who = whoAsksBetter(state_, larger, wanted + 1); !who.empty()) {
                return text::join(
                    "which is finer than anyone asks: ", UserNames(state_, view.block()).whoAsks(view.askedLod),
                    " for LOD ", view.askedLod, ". But ", nameOf(larger, wanted + 1), " is split, because ", who,
                    " for a better LOD in another part of it.");
            }
        }
        return "because the parts of a split are fixed when it begins.";
    }

    /// What the cells of a block that is late show.
    std::string meanwhile(const CellView& view) const {
        const Views shown = view.swap != SwapKind::none ? counterparts(view) : Views();
        if (shown.empty() && grouping_.fallback && view.shownLod == std::ssize(grouping_.lods) &&
            view.shownLod > view.wantedLod) {
            return text::join("Until then LOD ", view.shownLod, " stands in, as the grouping's fallback.");
        }
        if (shown.empty()) {
            return text::join("Until then it shows ",
                              view.shownLod == 0 ? "nothing" : text::join("LOD ", view.shownLod), ".");
        }
        return shown.size() == 1
                   ? text::join("Until then ", nameOf(shown.front()->block(), shown.front()->shownLod), " stays.")
                   : text::join("Until then the ", shown.size(), " finer sets in it stay.");
    }

    std::string beingSplit(const CellView& view, const std::optional<CellAddress>& cell) const {
        const Views parts = counterparts(view);
        const auto loaded = std::ranges::count(parts, Progress::ready, &CellView::progress);
        const std::string who = whoAsksBetter(state_, view.block(), view.shownLod);
        std::string result = text::join(
            "LOD ", view.shownLod, ", and being split",
            who.empty() ? "" : ", because " + who + " for a better LOD in it", ". It stays until the ",
            parts.size() == 1 ? "set that replaces it has" : text::join(parts.size(), " sets that replace it have"),
            " loaded; ", loaded == 0 ? "none" : text::join(loaded), loaded > 1 ? " have" : " has", " so far.");
        const auto failed = std::ranges::find(parts, Progress::failed, &CellView::progress);
        if (failed != parts.end()) {
            result += text::join(" The split is stalled by ", nameOf((*failed)->block(), (*failed)->wantedLod),
                                 ", which ", delay(**failed), ".");
        }
        const auto here =
            std::ranges::find_if(parts, [&](const CellView* part) { return cell && part->block().contains(*cell); });
        if (here != parts.end() && here != failed) {
            result +=
                text::join(" The part here, ", nameOf((*here)->block(), (*here)->wantedLod), ", ", delay(**here), ".");
        }
        return result;
    }

    std::string beingMerged(const CellView& view) const {
        const Views larger = counterparts(view);
        if (larger.empty()) {
            return {};
        }
        const CellView& merged = *larger.front();
        const std::string who =
            merged.askedLod == merged.wantedLod
                ? text::join(UserNames(state_, merged.block()).whoAsks(merged.wantedLod), " for it, and it ")
                : "it ";
        return text::join("LOD ", view.shownLod, ", which nothing asks for any more. It stays until it is merged into ",
                          nameOf(merged.block(), merged.wantedLod), ": ", who, delay(merged), ".");
    }

    /// The wanted set's shared assets that have not loaded, the largest first.
    std::vector<int> missingAssets(const CellView& view) const {
        if (!sets_.sharesAssets() || view.wantedLod > grouping_.lods.size()) {
            return {};
        }
        std::vector<int> assets = sets_.assetsOf(view.wantedLod, grid_.gridCell(view.address.cell));
        std::erase_if(assets, [this](int asset) {
            const AssetView* resident = snapshot_.assets->find(asset);
            return resident != nullptr && resident->loaded;
        });
        std::stable_sort(assets.begin(), assets.end(),
                         [&catalog = *sets_.assets()](int a, int b) { return catalog.bytes(a) > catalog.bytes(b); });
        return assets;
    }

    /// How an asset holds the wanted set up, or an empty string if none does.
    std::string assetDelay(const CellView& view) const {
        const std::vector<int> missing = missingAssets(view);
        if (missing.empty()) {
            return {};
        }
        const AssetCatalog& catalog = *sets_.assets();
        Bytes bytes = 0;
        for (const int asset : missing) {
            const auto& failed = state_.run.journal().failedAssets();
            if (const auto failure = failed.find(catalog[asset].name);
                failure != failed.end() && view.progress == Progress::failed) {
                return "cannot load, because " + failure->second;
            }
            bytes += catalog.bytes(asset);
        }
        if (view.progress == Progress::failed) {
            return {};
        }
        return text::join("waits for the asset ", text::quote(catalog[missing.front()].name),
                          missing.size() > 1 ? text::join(" and ", missing.size() - 1, " more") : "", " (",
                          text::bytes(bytes), ")");
    }

    /// What a set that has loaded waits for.
    std::string waitOfLoaded(const CellView& view) const {
        const Views whole = view.swap == SwapKind::split ? counterparts(view) : Views();
        Views others = whole.empty() ? Views() : counterparts(*whole.front());
        std::erase_if(others, [](const CellView* part) { return part->progress == Progress::ready; });
        if (others.empty()) {
            const std::string byRule = waitByRule(snapshot_, view);
            return !byRule.empty()              ? byRule
                   : snapshot_.budget.frameTime ? "waits its turn in the budget for each frame"
                                                : "waits its turn in the attach budget";
        }
        const auto failed = std::ranges::find(others, Progress::failed, &CellView::progress);
        return text::join(
            "waits for ", others.size(), others.size() == 1 ? " other" : " others", " of its split",
            failed != others.end() ? "; " + nameOf((*failed)->block(), (*failed)->wantedLod) + " has failed" : "");
    }

    /// What holds the wanted set up, as in "is loading".
    std::string delay(const CellView& view) const {
        if (std::string byAsset = assetDelay(view); !byAsset.empty()) {
            return byAsset;
        }
        switch (view.progress) {
        case Progress::queued:
            return text::join("is one of ", snapshot_.statistics.queued, " that wait for the ", snapshot_.budget.loads,
                              " load slots");
        case Progress::awaitingRetry:
            return "failed to load and is about to be tried again";
        case Progress::ready:
            return "has loaded and " + waitOfLoaded(view);
        case Progress::failed:
            return "failed to load three times (" + state_.run.journal().failureOf(view.block()) + ")";
        case Progress::loading:
        case Progress::none:
            break;
        }
        return "is loading";
    }

    std::string holders(const CellView& view) const {
        std::vector<std::string> names;
        for (const Actor& actor : snapshot_.actors) {
            if (actor.keepAlive && actor.keepAlive->grouping == grouping_.name &&
                grid_.hasContentIn(grid_.touchedBy(actor.keepAlive->keepBox()).within(view.block().cells(grid_)))) {
                names.push_back(actor.name);
            }
        }
        return fmt::to_string(fmt::join(names, ", "));
    }

    const ExplainedSnapshot& state_;
    const PreviewSnapshot& snapshot_;
    const Grouping& grouping_;
    const Grid& grid_;
    SetCatalog sets_;
};

} // namespace

std::string whyShownOrLate(const ExplainedSnapshot& state, const CellView& view,
                           const std::optional<CellAddress>& cell) {
    return SetExplainer(state, view.address.grouping).explain(view, cell);
}

std::string whatIsLate(const ExplainedSnapshot& state, const CellView& view) {
    return SetExplainer(state, view.address.grouping).lateness(view);
}

} // namespace farfield
