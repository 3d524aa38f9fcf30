#pragma once

#include "farfield/viewport/canvas.h"

namespace farfield {

/// The mouse over one of the views.
struct Pointer {
    const Surface& surface;
    QPointF pixel;
    Qt::KeyboardModifiers modifiers;

    std::optional<Vec3> point() const { return surface.pointAt(pixel, std::nullopt); }
};

/// What a held mouse button does, from its press until its release or Escape.
class Gesture {
public:
    virtual ~Gesture() = default;

    virtual void move(const Pointer& pointer) = 0;
    virtual void finish() {}
    /// Puts back what it changed.
    virtual void cancel() = 0;
    /// The view is to scroll while the mouse is at its edge.
    virtual bool scrolls() const { return false; }
};

/// What the viewport and the map show, and what their left and right buttons do.
class ViewHost {
public:
    virtual ~ViewHost() = default;

    /// Null while there is no world that can run.
    virtual std::shared_ptr<const Moment> moment() = 0;
    virtual const Overlay& overlay() = 0;
    virtual const ViewOptions& options() const = 0;

    /// Null leaves the drag to the view, which pans.
    virtual std::unique_ptr<Gesture> press(const Pointer& pointer) = 0;
    /// After a press that was left to the view, if the mouse did not move.
    virtual void click(const Pointer& pointer) = 0;
    /// Null when the mouse has left.
    virtual Qt::CursorShape hover(const Pointer* pointer) = 0;
    virtual void showMenu(const Pointer& pointer, QPoint onScreen) = 0;
};

/// A press that moves less than this many pixels is a click.
inline constexpr double clickSlack = 4;

} // namespace farfield
