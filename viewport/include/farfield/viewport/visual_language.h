#pragma once

#include "farfield/viewport/moment.h"

#include <QColor>
#include <QImage>

#include <set>

// The colours and marks that the viewport, the map, the legend and the panels share.
namespace farfield {

/// Each has a shape of its own, so that colour is free to show the LOD.
enum class Mark : std::uint8_t {
    shown,
    queued,
    loading,
    retrying,
    ready,
    cancelled,
    failed,
    held,
    pooled,
    marked,
    handle,
    waypoint,
    teleport
};

enum class ColourBy : std::uint8_t { lod, state, users, bytes, grouping, nothing };

struct ViewOptions {
    ColourBy colourBy = ColourBy::lod;
    bool outlines = true;
    bool marks = true;
    /// The terrain's shape shows where it is not loaded too.
    bool relief = false;
    /// By name.
    std::set<std::string> hidden;
    /// The grouping that is being worked on, whose grid is drawn, and on three axes its layer.
    std::string grouping;
    std::int64_t layer = 1;
    /// Cells above that layer are left out.
    bool slice = false;

    int activeGrouping(const Setting& setting) const;
    /// The height of the middle of the layer, on a three-axis grid.
    std::optional<double> layerHeight(const Setting& setting) const;
    bool operator==(const ViewOptions&) const = default;
};

/// Says which cells the options show.
class Visibility {
public:
    Visibility(const Setting& setting, const ViewOptions& options);
    bool shows(int grouping) const { return highestLayers_[grouping] != INT64_MIN; }
    bool shows(const Place& place) const { return place.cell.layer <= highestLayers_[place.grouping]; }

private:
    std::vector<std::int64_t> highestLayers_;
};

/// Told apart with any common colour blindness. LOD 0 gives a neutral grey.
QColor lodColour(int lod);
QColor backdropColour();
/// For what is selected.
QColor accentColour();
QColor blend(const QColor& from, const QColor& to, double share);
QColor withAlpha(QColor colour, int alpha);

/// None for a cell that shows what it wants.
std::optional<Mark> markOf(const CellView& cell);
Mark markOf(const SpareSet& set);
QColor colourOf(const CellView& cell, ColourBy colourBy);

struct Swatch {
    QColor colour;
    QString name;
};
/// What the colours mean.
std::vector<Swatch> swatchesOf(const World& world, ColourBy colourBy);

QImage markImage(Mark mark, const QColor& colour, qreal pixelRatio);
/// In logical pixels, from the point that it stands on.
inline constexpr QRectF pinArea(-14, -40, 28, 42);
QImage pinImage(bool isPlayer, bool highlighted, qreal pixelRatio);
QImage labelImage(const QString& text, qreal pixelRatio);

} // namespace farfield
