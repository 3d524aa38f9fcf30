#pragma once

#include "app/main_window.h"
#include "preview/preview.h"

namespace farfield::testing {

/// Uses the real window as a person would, through mouse and key events.
class EditorDriver {
public:
    /// An empty path opens the sample.
    explicit EditorDriver(const std::filesystem::path& world, QSize size = {1280, 800});

    Viewport& view() const { return window.viewport(); }
    const Engine& engine() const { return window.preview()->engine(); }
    Vec3 actorPosition(int actor) const { return window.preview()->actors().at(actor).position; }
    QPoint pixelOf(const Vec3& point) const;

    /// Throws if streaming never settles.
    void settle() const;
    /// Presses on the head of the actor's pin.
    void pickUp(int actor);
    /// Moves the mouse so that the foot of the pin that it holds is at the pixel.
    void carryTo(QPoint foot) const;
    void drop() const;
    void dragMouse(Qt::MouseButton button, QPoint from, QPoint to) const;
    void turnWheel(QPoint pixel, int notches) const;
    void press(Qt::Key key) const;

    MainWindow window;

private:
    mutable QPoint mouse_;
    QPoint grip_;
};

} // namespace farfield::testing
