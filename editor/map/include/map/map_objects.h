#pragma once

#include "farfield/viewport/view_style.h"
#include "map/cell_weigher.h"
#include "map/map_frame.h"

class QPainter;

namespace farfield {

enum class ObjectMap : std::uint8_t { density, weight, nothing };

/// What the colours of the objects' picture mean.
struct ObjectScale {
    /// From low to high. Empty where the picture has only single objects.
    std::vector<QColor> colours{};
    QString low{};
    QString high{};
    QString meaning{};

    bool operator==(const ObjectScale&) const = default;
};

/// The map's picture of all of a level's objects, loaded or not. It is painted again only when the view or the world
/// changes, and not as cells stream.
class MapObjects {
public:
    void draw(QPainter& painter, const MapFrame& frame, const std::shared_ptr<const SceneData>& scene,
              const ViewOptions& options);

    void choose(ObjectMap map) { map_ = map; }
    ObjectMap chosen() const { return map_; }
    CellWeigher& weigher() { return weigher_; }
    const ObjectScale& scale() const { return scale_; }
    /// How many objects the picture shows one by one.
    std::int64_t singlesDrawn() const { return singles_; }

private:
    /// All that the picture is painted from.
    struct Inputs {
        std::shared_ptr<const SceneData> scene;
        std::shared_ptr<const WeighedCells> weights;
        MapFrame frame;
        ViewOptions options;
        ObjectMap map = ObjectMap::density;
        std::uint64_t models = 0;
        qreal pixelRatio = 1;

        bool operator==(const Inputs&) const = default;
    };

    /// Calls `visit(grid, index, position of the cell in the index, shift of its repeat)` for the cells in view, and
    /// those next to them.
    template <class Visit>
    void forEachCell(Visit&& visit) const;
    void paint();
    void paintDensity(QPainter& painter);
    void paintWeights(QPainter& painter, bool faint);
    void paintSingles(QPainter& painter);

    ObjectMap map_ = ObjectMap::density;
    CellWeigher weigher_;
    Inputs inputs_;
    QImage picture_;
    ObjectScale scale_;
    std::int64_t singles_ = 0;
};

} // namespace farfield
