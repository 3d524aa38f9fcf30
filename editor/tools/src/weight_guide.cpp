#include "weight_guide.h"

#include "guides.h"

namespace farfield {
namespace {

constexpr double lightestShaded = 1.5;
/// With more, the figures were measured cell by cell, and colouring by memory shows them better.
constexpr std::size_t mostOverrides = 1000;
constexpr int mostLabels = 3;

} // namespace

void WeightGuide::addTo(Overlay& overlay, const std::shared_ptr<const SceneData>& scene, const Focus& focus) {
    if (scene_.lock() != scene) {
        scene_ = scene;
        weights_.clear();
        for (const Grouping& grouping : scene->world->groupings) {
            const bool isPainted =
                takesPaintedWeight(grouping) && grouping.lods.front().overrides.size() <= mostOverrides;
            weights_.push_back(isPainted ? weightsOf(grouping, scene->grids[weights_.size()])
                                         : std::vector<CellsOfWeight>());
        }
    }
    const Visibility visibility(*scene, focus.view);
    for (int grouping = 0; grouping < std::ssize(weights_) && focus.guides.weight && !overlay.tint; ++grouping) {
        const GridPen pen(overlay, scene->grids[grouping], focus.view.layer);
        const bool isActive = grouping == focus.view.activeGrouping(*scene);
        int labels = 0;
        for (const auto& [weight, cells] : weights_[grouping]) {
            if (weight < lightestShaded || !visibility.shows(grouping)) {
                break;
            }
            const double alpha = std::min(85 + 18 * std::log2(weight), 180.0) * (isActive ? 1 : 0.5);
            pen.fill(cells.boxes(), withAlpha(weightColour(), static_cast<int>(alpha)));
            pen.outline(cells.boxes(), {weightColour().rgb(), isActive ? 2.0F : 1.0F});
            if (isActive && labels++ < mostLabels) {
                const CellBlock largest = std::ranges::max(cells.boxes(), {}, &CellBlock::cellCount);
                pen.labelWithin(largest, QObject::tr("%1× weight").arg(weight, 0, 'g', 3));
            }
        }
    }
}

} // namespace farfield
