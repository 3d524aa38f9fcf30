#pragma once

#include "document/workbench.h"
#include "farfield/editing/routes.h"
#include "farfield/viewport/view_host.h"

namespace farfield {

/// Gives both views the same picture, and the same tools.
class ToolHost : public QObject, public ViewHost {
    Q_OBJECT

public:
    explicit ToolHost(Workbench& bench);

    std::shared_ptr<const Moment> moment() override { return bench_.preview().moment(); }
    const Overlay& overlay() override;
    const ViewOptions& options() const override { return bench_.focus().view; }

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void click(const Pointer& pointer) override;
    Qt::CursorShape hover(const Pointer* pointer) override;
    void showMenu(const Pointer& pointer, QPoint onScreen) override;

    /// The point of the world under the mouse, if there is one.
    const std::optional<Vec3>& hoveredPoint() const { return hoveredPoint_; }
    /// One line on what the mouse does now.
    QString hint() const;

    // What is painted in the marked cells.
    void copy();
    void eraseMarked();
    /// At the mouse, or else beside where it was copied.
    void paste();
    bool canPaste() const { return !clipping_.empty(); }

signals:
    /// The views are out of date.
    void changed();
    void hoverMoved();
    void followAsked(const std::string& actor);

private:
    class Watched;

    void invalidate();
    void setHover(const std::optional<Vec3>& point, const std::string& actor);
    std::unique_ptr<Gesture> grab(const Pointer& pointer);
    std::optional<Waypoint> waypointAt(const Pointer& pointer) const;
    std::optional<Place> placeAt(const Pointer& pointer) const;

    Workbench& bench_;
    std::optional<Overlay> overlay_;
    /// What the views last showed, so that an update that changed nothing draws nothing.
    std::weak_ptr<const Moment> shown_;
    std::optional<Vec3> hoveredPoint_;
    std::optional<EndlessCell> hoveredCell_;
    std::string hoveredActor_;
    Clipping clipping_;
    CellSet copiedArea_;
};

} // namespace farfield
