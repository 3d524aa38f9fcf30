#include "asset_graph.h"

#include <numeric>

namespace farfield {
namespace {

constexpr int noDominator = -1;
constexpr int notReached = -2;

/// For each asset of `order`, the position there of the last asset on every way to it from the roots. This is the
/// iterative algorithm for dominators, so `order` must be a reverse postorder.
std::vector<int> dominatorsOf(const AssetCatalog& catalog, std::span<const int> roots, const std::vector<int>& order,
                              const std::vector<int>& positions) {
    std::vector<int> dominators(order.size(), notReached);
    for (const int root : roots) {
        dominators[positions[root]] = noDominator;
    }
    const auto commonDominator = [&dominators](int a, int b) {
        while (a != b && a != noDominator && b != noDominator) {
            int& later = a > b ? a : b;
            later = dominators[later];
        }
        return std::min(a, b);
    };
    for (bool again = true; again;) {
        bool changed = false;
        bool hasCycle = false;
        for (int at = 0; at < std::ssize(order); ++at) {
            for (const int needed : catalog.needs(order[at])) {
                int& dominator = dominators[positions[needed]];
                const int found = dominator == notReached ? at : commonDominator(dominator, at);
                changed = changed || found != dominator;
                hasCycle = hasCycle || positions[needed] < at;
                dominator = found;
            }
        }
        again = changed && hasCycle;
    }
    return dominators;
}

} // namespace

AssetGraph::AssetGraph(const AssetCatalog& catalog, std::span<const int> roots)
    : assets_(catalog.withNeeds(roots)), bundles_(catalog.size()) {
    std::ranges::reverse(assets_);
    std::vector<int> positions(catalog.size());
    for (int at = 0; at < std::ssize(assets_); ++at) {
        positions[assets_[at]] = at;
    }
    const std::vector<int> dominators = dominatorsOf(catalog, roots, assets_, positions);
    for (int at = 0; at < std::ssize(assets_); ++at) {
        const int asset = assets_[at];
        if (dominators[at] == noDominator) {
            bundles_[asset] = size();
            heads_.push_back(asset);
            bytes_.push_back(0);
        } else {
            bundles_[asset] = bundles_[assets_[dominators[at]]];
        }
        bytes_[bundles_[asset]] += catalog.bytes(asset);
    }
    linkBundles(catalog);
}

void AssetGraph::linkBundles(const AssetCatalog& catalog) {
    const auto forEachLink = [&](auto&& visit) {
        for (const int asset : assets_) {
            for (const int needed : catalog.needs(asset)) {
                if (bundles_[needed] != bundles_[asset]) {
                    visit(bundles_[asset], bundles_[needed]);
                }
            }
        }
    };
    firstNeed_.assign(size() + 1, 0);
    forEachLink([this](int from, int /*to*/) { ++firstNeed_[from + 1]; });
    std::partial_sum(firstNeed_.begin(), firstNeed_.end(), firstNeed_.begin());
    std::vector<std::uint32_t> next = firstNeed_;
    needs_.resize(firstNeed_.back());
    forEachLink([&](int from, int to) { needs_[next[from]++] = to; });
}

void BundleWalk::enter(std::span<const int> bundles) {
    for (const int bundle : bundles) {
        if (seenIn_[bundle] != round_) {
            seenIn_[bundle] = round_;
            stack_.push_back(bundle);
        }
    }
}

} // namespace farfield
