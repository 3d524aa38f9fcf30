#pragma once

#include "farfield/viewport/viewport.h"

#include <set>

class QKeyEvent;

namespace farfield {

/// What the mouse and the keyboard do in a viewport.
class Steering : public QObject {
public:
    explicit Steering(Viewport& view) : view_(view) {}

    /// Before a frame: flies, and scrolls at the edge. Returns whether that goes on.
    bool advance(double seconds);
    void cancel();
    void setFlySpeed(std::optional<double> speed) { flySpeed_ = speed; }
    /// The host's gesture is running.
    bool isDragging() const { return gesture_ != nullptr && hosted_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Pointer pointer() const { return {view_, pixel_, modifiers_}; }
    void press(Qt::MouseButton button);
    void move();
    void release(QPoint onScreen);
    void zoom(const QWheelEvent& event);
    /// Returns whether the key was the gesture's.
    bool takeKey(QKeyEvent& event);
    bool fly(double seconds);
    bool scrollAtEdge(double seconds);
    void end();

    Viewport& view_;
    QPointF pixel_;
    Qt::KeyboardModifiers modifiers_;

    Qt::MouseButton button_ = Qt::NoButton;
    QPointF pressedAt_;
    bool moved_ = false;
    std::unique_ptr<Gesture> gesture_;
    bool hosted_ = false;

    std::set<int> flyKeys_;
    /// Since the right button went down, so that the mouse now turns the head and not the world.
    bool flown_ = false;
    std::optional<double> flySpeed_;
};

} // namespace farfield
