#include "asset_graph.h"

#include <numeric>

namespace farfield {
namespace {

constexpr int noDominator = -1;
constexpr int notReached = -2;

/// The assets that some roots reach, in reverse postorder. All other members refer to them by their positions there.
struct OrderedAssets {
    std::vector<int> assets;
    std::vector<int> roots;
    /// Each asset and one that it needs, sorted by the first. One flat list is quicker to run through than many short.
    std::vector<std::pair<int, int>> needs;

    OrderedAssets(const AssetCatalog& catalog, std::span<const int> rootAssets)
        : assets(catalog.withNeeds(rootAssets)) {
        std::ranges::reverse(assets);
        std::vector<int> positions(catalog.size());
        std::size_t pairs = 0;
        for (int at = 0; at < std::ssize(assets); ++at) {
            positions[assets[at]] = at;
            pairs += catalog.needs(assets[at]).size();
        }
        roots.reserve(rootAssets.size());
        for (const int root : rootAssets) {
            roots.push_back(positions[root]);
        }
        needs.resize(pairs);
        auto next = needs.begin();
        for (int at = 0; at < std::ssize(assets); ++at) {
            for (const int needed : catalog.needs(assets[at])) {
                *next++ = {at, positions[needed]};
            }
        }
    }
};

/// For each asset, the last one on every way to it from the roots, by the iterative algorithm for dominators.
std::vector<int> dominatorsOf(const OrderedAssets& order) {
    std::vector<int> dominators(order.assets.size(), notReached);
    for (const int root : order.roots) {
        dominators[root] = noDominator;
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
        for (const auto& [user, needed] : order.needs) {
            int& dominator = dominators[needed];
            const int found = dominator == notReached ? user : commonDominator(dominator, user);
            changed = changed || found != dominator;
            hasCycle = hasCycle || needed < user;
            dominator = found;
        }
        again = changed && hasCycle;
    }
    return dominators;
}

/// For each asset, the first one on every way to it from the roots.
std::vector<int> labelByOnlyUser(const OrderedAssets& order) {
    std::vector<int> labels = dominatorsOf(order);
    for (int at = 0; at < std::ssize(labels); ++at) {
        labels[at] = labels[at] == noDominator ? at : labels[labels[at]];
    }
    return labels;
}

/// A label for each asset. Those with one label are reached from the same roots.
std::vector<int> labelBySameUsers(const OrderedAssets& order) {
    // A label stands for a union of roots. It remembers the last label that was added to it, and what that gave.
    struct Label {
        int added = notReached;
        int result = notReached;
    };
    std::vector<Label> known;
    std::vector<int> labels(order.assets.size(), notReached);
    std::vector<std::uint8_t> isFixed(labels.size());
    const auto fix = [&](int at) {
        isFixed[at] = 1;
        labels[at] = static_cast<int>(known.size());
        known.emplace_back();
    };
    std::ranges::for_each(order.roots, fix);
    for (const auto& [user, needed] : order.needs) {
        if (needed < user) { // in a cycle, so its users are not all known in time
            fix(needed);
        }
    }
    for (const auto& [user, needed] : order.needs) {
        const int added = labels[user];
        int& label = labels[needed];
        label = label == notReached ? added : label;
        if (label != added && isFixed[needed] == 0) {
            if (known[label].added != added) {
                const int joined = static_cast<int>(known.size());
                known[label] = {added, joined};
                known.push_back({added, joined});
            }
            label = known[label].result;
        }
    }
    return labels;
}

} // namespace

AssetGraph::AssetGraph(const AssetCatalog& catalog, std::span<const int> roots, Bundling bundling)
    : bundles_(catalog.size()) {
    OrderedAssets order(catalog, roots);
    std::vector<int> labels = bundling == Bundling::byOnlyUser ? labelByOnlyUser(order) : labelBySameUsers(order);
    assets_ = std::move(order.assets);
    std::vector<int> bundleOfLabel(labels.empty() ? 0 : std::ranges::max(labels) + 1, notReached);
    std::vector<std::uint8_t> isHead(labels.size());
    for (int at = 0; at < std::ssize(assets_); ++at) {
        int& bundle = bundleOfLabel[labels[at]];
        if (bundle == notReached) {
            bundle = size();
            heads_.push_back(assets_[at]);
            bytes_.push_back(0);
            isHead[at] = 1;
        }
        bundles_[assets_[at]] = labels[at] = bundle;
        bytes_[bundle] += catalog.bytes(assets_[at]);
    }

    // A bundle is there whenever its head is, so only what needs a head makes a link. Most repeats are left out too.
    std::vector<std::pair<int, int>>& links = order.needs;
    std::vector<int> lastUser(labels.size(), notReached);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < links.size(); ++index) {
        const auto [user, needed] = links[index];
        links[kept] = {labels[user], labels[needed]};
        kept += isHead[needed] & static_cast<unsigned>(lastUser[needed] != labels[user]);
        lastUser[needed] = labels[user];
    }
    setLinks(std::span(links).first(kept));
}

void AssetGraph::setLinks(std::span<const std::pair<int, int>> links) {
    firstNeed_.assign(size() + 1, 0);
    for (const auto& [from, to] : links) {
        ++firstNeed_[from + 1];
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
