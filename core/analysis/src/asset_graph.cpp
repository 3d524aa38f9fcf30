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

/// For each asset of `order`, the position of the first one on every way to it from the roots.
std::vector<int> labelByOnlyUser(const AssetCatalog& catalog, std::span<const int> roots, const std::vector<int>& order,
                                 const std::vector<int>& positions) {
    std::vector<int> labels = dominatorsOf(catalog, roots, order, positions);
    for (int at = 0; at < std::ssize(labels); ++at) {
        labels[at] = labels[at] == noDominator ? at : labels[labels[at]];
    }
    return labels;
}

/// A label for each asset of `order`. Those with one label are reached from the same roots.
std::vector<int> labelBySameUsers(const AssetCatalog& catalog, std::span<const int> roots,
                                  const std::vector<int>& order, const std::vector<int>& positions) {
    // A label stands for a union of roots. It remembers the last label that was added to it, and what that gave.
    struct Label {
        int added = notReached;
        int result = notReached;
    };
    std::vector<Label> known;
    std::vector<int> labels(order.size(), notReached);
    std::vector<std::uint8_t> isFixed(order.size());
    const auto fix = [&](int at) {
        isFixed[at] = 1;
        labels[at] = static_cast<int>(known.size());
        known.emplace_back();
    };
    for (const int root : roots) {
        fix(positions[root]);
    }
    for (int at = 0; at < std::ssize(order); ++at) {
        for (const int needed : catalog.needs(order[at])) {
            if (positions[needed] < at) { // in a cycle, so its users are not all known in time
                fix(positions[needed]);
            }
        }
    }
    for (int at = 0; at < std::ssize(order); ++at) {
        const int user = labels[at];
        for (const int needed : catalog.needs(order[at])) {
            int& label = labels[positions[needed]];
            if (label == notReached) {
                label = user;
            } else if (label != user && isFixed[positions[needed]] == 0) {
                if (known[label].added != user) {
                    const int joined = static_cast<int>(known.size());
                    known[label] = {user, joined};
                    known.push_back({user, joined});
                }
                label = known[label].result;
            }
        }
    }
    return labels;
}

} // namespace

AssetGraph::AssetGraph(const AssetCatalog& catalog, std::span<const int> roots, Bundling bundling)
    : assets_(catalog.withNeeds(roots)), bundles_(catalog.size()) {
    std::ranges::reverse(assets_);
    std::vector<int> positions(catalog.size());
    for (int at = 0; at < std::ssize(assets_); ++at) {
        positions[assets_[at]] = at;
    }
    const std::vector<int> labels = bundling == Bundling::byOnlyUser
                                        ? labelByOnlyUser(catalog, roots, assets_, positions)
                                        : labelBySameUsers(catalog, roots, assets_, positions);
    std::vector<int> bundleOfLabel(labels.empty() ? 0 : std::ranges::max(labels) + 1, notReached);
    for (int at = 0; at < std::ssize(assets_); ++at) {
        int& bundle = bundleOfLabel[labels[at]];
        if (bundle == notReached) {
            bundle = size();
            heads_.push_back(assets_[at]);
            bytes_.push_back(0);
        }
        bundles_[assets_[at]] = bundle;
        bytes_[bundle] += catalog.bytes(assets_[at]);
    }
    linkBundles(catalog);
}

// A bundle is there whenever its head is, so only what needs a head makes a link.
void AssetGraph::linkBundles(const AssetCatalog& catalog) {
    std::vector<std::pair<int, int>> links;
    std::vector<int> lastUser(size(), notReached);
    firstNeed_.assign(size() + 1, 0);
    for (const int asset : assets_) {
        const int from = bundles_[asset];
        for (const int needed : catalog.needs(asset)) {
            if (const int to = bundles_[needed]; heads_[to] == needed && lastUser[to] != from) {
                lastUser[to] = from;
                links.emplace_back(from, to);
                ++firstNeed_[from + 1];
            }
        }
    }
    std::partial_sum(firstNeed_.begin(), firstNeed_.end(), firstNeed_.begin());
    std::vector<std::uint32_t> next = firstNeed_;
    needs_.resize(links.size());
    for (const auto& [from, to] : links) {
        needs_[next[from]++] = to;
    }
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
