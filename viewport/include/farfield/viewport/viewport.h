#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/viewport/camera.h"

#include <QWidget>

#include <memory>

namespace farfield {

class Streamer;

/// A player or keep-alive, as the viewport shows it.
struct Actor {
    QString name;
    Vec3 position;
    bool isPlayer = true;
};

struct ViewOptions {
    bool lodTint = true;
    bool outlines = true;
    bool marks = true;
};

/// Shows what a streamer has loaded, and lets the user move the camera and drag actors. It draws only after a change.
class Viewport : public QWidget {
    Q_OBJECT

public:
    explicit Viewport(QWidget* parent = nullptr);
    ~Viewport() override;

    /// Call it before the streamer's first update, and with null before the streamer goes.
    void follow(Streamer* streamer, const Sources& sources);
    /// The streamer has updated.
    void refresh();
    void setActors(std::vector<Actor> actors);
    void setOptions(const ViewOptions& options);

    const Camera& camera() const;
    /// Fits all world cells and actors in the view.
    void frameAll();
    /// The usual slanted view, or from straight above with north at the top.
    void resetDirection(bool fromAbove);

    /// Where an actor's pin stands in the view.
    std::optional<QPointF> actorPixel(int actor) const;

    /// False without OpenGL. The viewport then says so, and everything else goes on working.
    bool canRender() const;
    /// The window that takes the mouse; null unless it can render.
    QWindow* surface() const;
    /// No frame is due, and nothing is fading.
    bool isStill() const;
    std::int64_t framesDrawn() const;
    void requestFrame();
    /// Draws a frame and returns it. Null if that is not possible.
    QImage grabFrame();

signals:
    void actorDragged(int actor, const farfield::Vec3& position);
    /// The point of the world under the mouse, if there is one.
    void hovered(const std::optional<farfield::Vec3>& point);
    /// Also when the frame was due but the view is hidden.
    void frameEnded();

private:
    struct Parts;
    void drawFrame();

    std::unique_ptr<Parts> parts_;
};

} // namespace farfield
