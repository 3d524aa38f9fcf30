#pragma once

#include "farfield/viewport/visual_language.h"

#include <QPointF>

#include <functional>

// What is drawn over the cells. It is given in the world's own space, so that the viewport and the map share it.
namespace farfield {

struct Overlay {
    struct Style {
        QRgb colour = 0;
        float width = 1.5F;
        bool dashed = false;
        /// Its heights are those of the ground.
        bool onGround = true;
    };
    struct Stroke {
        Vec3 from;
        Vec3 to;
        Style style;
    };
    /// A see-through rectangle. Its bounds are flat along y or z.
    struct Wash {
        Bounds area;
        Style style;
    };
    struct Marker {
        Vec3 point;
        std::optional<Mark> mark;
        QString label;
        Style style;
    };

    std::vector<Wash> washes;
    std::vector<Stroke> strokes;
    std::vector<Marker> markers;
    /// The actors whose pins are lit.
    std::set<std::string> highlighted;
};

/// A view of the world, between its points and the pixels of mouse positions.
class Surface {
public:
    virtual ~Surface() = default;

    /// None behind the camera.
    virtual std::optional<QPointF> pixelOf(const Vec3& point, bool onGround) const = 0;
    /// On the terrain, or else in the grid's plane: the one through `plane` if that is given.
    virtual std::optional<Vec3> pointAt(QPointF pixel, const std::optional<Vec3>& plane) const = 0;
    virtual double metresPerPixel(const Vec3& point) const = 0;
    /// The foot of an actor's pin.
    virtual std::optional<QPointF> pinPixel(const Vec3& position) const = 0;
    /// Lines on the ground are not straight in it.
    virtual bool hasRelief() const = 0;
    /// Whether it shows the place at all: a map shows one layer.
    virtual bool includes(const Place& place) const = 0;
};

/// Draws in logical pixels. Later things lie over earlier ones.
class Canvas {
public:
    virtual ~Canvas() = default;

    virtual QRectF area() const = 0;
    virtual void line(QPointF from, QPointF to, QRgb colour, float width) = 0;
    virtual void quad(const std::array<QPointF, 4>& corners, QRgb colour) = 0;
    /// The size of the picture with that key. It is painted on first use, for a pixel ratio.
    virtual QSizeF prepare(const QString& key, const std::function<QImage(qreal)>& paint) = 0;
    virtual void picture(const QString& key, QPointF topLeft) = 0;
};

/// Draws the overlay, the marks of cells, and the actors' pins.
void drawOver(Canvas& canvas, const Surface& surface, const Moment& moment, const Overlay& overlay,
              const ViewOptions& options);

/// The one whose pin is at a pixel.
const Actor* actorAt(const Surface& surface, const Moment& moment, QPointF pixel);

} // namespace farfield
