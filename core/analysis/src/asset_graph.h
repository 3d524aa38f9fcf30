#pragma once

#include "farfield/world/asset_catalog.h"

namespace farfield {

/// The assets that some roots reach through `needs`, in bundles that are loaded together or not at all.
/// Each root heads a bundle. But for cycles, a bundle needs only later ones.
class AssetGraph {
public:
    enum class Bundling : std::uint8_t {
        /// A bundle is a head, and all that the roots reach only through it. So the head is to blame for its bytes.
        byOnlyUser,
        /// Assets that the same others need go together too, as a material's textures do. That leaves fewer bundles.
        bySameUsers
    };

    AssetGraph() = default;
    AssetGraph(const AssetCatalog& catalog, std::span<const int> roots, Bundling bundling);

    /// The number of bundles.
    int size() const { return static_cast<int>(heads_.size()); }
    /// All the assets that the roots reach.
    const std::vector<int>& assets() const { return assets_; }
    /// The bundle of one of `assets`.
    int bundleOf(int asset) const { return bundles_[asset]; }
    int head(int bundle) const { return heads_[bundle]; }
    Bytes bytes(int bundle) const { return bytes_[bundle]; }
    std::span<const int> needs(int bundle) const {
        return {needs_.data() + firstNeed_[bundle], needs_.data() + firstNeed_[bundle + 1]};
    }

private:
    void setLinks(std::span<const std::pair<int, int>> links);

    std::vector<int> assets_;
    std::vector<int> bundles_;
    std::vector<int> heads_;
    std::vector<Bytes> bytes_;
    std::vector<std::uint32_t> firstNeed_;
    std::vector<int> needs_;
};

/// Visits bundles and all that they need, each at most once between restarts.
class BundleWalk {
public:
    explicit BundleWalk(const AssetGraph& graph) : graph_(graph), seenIn_(graph.size()) {}

    void restart() { ++round_; }

    template <class Visit>
    void from(std::span<const int> bundles, Visit&& visit) {
        for (enter(bundles); !stack_.empty();) {
            const int bundle = stack_.back();
            stack_.pop_back();
            visit(bundle);
            enter(graph_.needs(bundle));
        }
    }

private:
    void enter(std::span<const int> bundles);

    const AssetGraph& graph_;
    std::vector<std::uint64_t> seenIn_;
    std::uint64_t round_ = 1;
    std::vector<int> stack_;
};

} // namespace farfield
