#pragma once

#include "farfield/viewport/viewport.h"

#include <set>

class QKeyEvent;

namespace farfield {

/// Handles a viewport's mouse and keyboard input.
class ViewportInput : public QObject {
public:
    explicit ViewportInput(Viewport& view) : view_(view) {}

    /// Applies flying and edge scrolling for one frame. Returns whether another frame is needed.
    bool advance(double seconds);
    void cancel();
    void setFlySpeed(std::optional<double> speed) { flySpeed_ = speed; }
    /// Whether a gesture of the ViewHost, and not of the camera, is running.
    bool isDragging() const { return gesture_ != nullptr && hostGesture_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Pointer pointer() const { return {view_, pixel_, modifiers_}; }
    void press(Qt::MouseButton button);
    void move();
    void release(QPoint onScreen);
    void zoom(const QWheelEvent& event);
    /// Returns whether the gesture consumed the key.
    bool handleKey(QKeyEvent& event);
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
    bool hostGesture_ = false;

    std::set<int> flyKeys_;
    /// The camera has flown since the right button went down, so the mouse now looks around instead of orbiting.
    bool flown_ = false;
    std::optional<double> flySpeed_;
};

} // namespace farfield
