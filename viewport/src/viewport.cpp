#include "farfield/viewport/viewport.h"

#include "farfield/world/limits.h"
#include "gestures.h"
#include "render_window.h"
#include "scene.h"

#include <QLabel>
#include <QMatrix4x4>
#include <QMouseEvent>
#include <QTimer>
#include <QVBoxLayout>

#include <numbers>

namespace farfield {
namespace {

constexpr qint64 shortestFrame = 15; // milliseconds
/// Qt 3D draws nothing with a shader until it has had a frame or two to load it.
constexpr int framesToLoadShaders = 3;
/// An actor that is dragged this many pixels from the edge of the view scrolls it.
constexpr double scrollMargin = 48;

} // namespace

/// The viewport's state, and what the mouse and keyboard do to it.
struct Viewport::Parts : QObject {
    explicit Parts(Viewport& owner) : view(owner) {}

    bool eventFilter(QObject* watched, QEvent* event) override;
    void press(const QMouseEvent& event);
    void move(QPointF pixel);
    void hover(const std::optional<QPointF>& pixel);
    void endGesture();
    bool scrollAtEdge(double seconds);
    std::optional<int> actorAt(QPointF pixel) const;
    std::optional<Vec3> pick(QPointF pixel, const Vec3& fallback) const;
    Vec3 floorPoint() const;
    bool sideOn() const { return scene != nullptr && scene->mainGround().grid().axes() == Axes::xy; }

    Viewport& view;
    RenderWindow* window = nullptr;
    std::unique_ptr<Scene> scene;
    Camera camera;
    /// Until the user moves something, the camera keeps the world in view as the window and the world take shape.
    bool framing = true;
    ViewOptions options;
    std::vector<Actor> actors;
    std::optional<int> highlighted;
    std::unique_ptr<Gesture> gesture;
    Qt::MouseButton gestureButton = Qt::NoButton;
    /// While an actor is dragged: where the mouse is.
    std::optional<QPointF> carriedAt;
    double framedDistance = limits::position;

    QTimer frameTimer;
    QElapsedTimer sinceFrame;
    std::int64_t frames = 0;
    int warmUpFrames = framesToLoadShaders;
};

bool Viewport::Parts::eventFilter(QObject*, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Expose || type == QEvent::Resize) {
        camera.size = window->size().expandedTo({1, 1});
        view.requestFrame();
    } else if (scene == nullptr) {
        return false;
    } else if (const auto* mouse = dynamic_cast<const QMouseEvent*>(event)) {
        if (type == QEvent::MouseMove) {
            move(mouse->position());
        } else if (type == QEvent::MouseButtonPress && gesture == nullptr) {
            press(*mouse);
        } else if (type == QEvent::MouseButtonRelease && mouse->button() == gestureButton) {
            endGesture();
        }
    } else if (const auto* wheel = dynamic_cast<const QWheelEvent*>(event)) {
        const double mostOut = std::max(1.0, 30 * framedDistance / camera.distance);
        camera.zoom(std::min(std::pow(0.9987, wheel->angleDelta().y()), mostOut),
                    pick(wheel->position(), camera.target).value_or(camera.target));
        framing = false;
        view.requestFrame();
    } else if (const auto* key = dynamic_cast<const QKeyEvent*>(event);
               key != nullptr && key->key() == Qt::Key_Escape && gesture != nullptr) {
        gesture->cancel();
        endGesture();
    } else if (type == QEvent::Leave && gesture == nullptr) {
        hover(std::nullopt);
    }
    return false;
}

void Viewport::Parts::press(const QMouseEvent& event) {
    const QPointF pixel = event.position();
    const bool left = event.button() == Qt::LeftButton;
    framing = false;
    gestureButton = event.button();
    carriedAt.reset();
    hover(pixel);
    if (event.button() == Qt::RightButton || (left && event.modifiers().testFlag(Qt::AltModifier))) {
        gesture = startOrbit(camera, pixel);
    } else if (const std::optional<int> actor = left ? highlighted : std::nullopt) {
        gesture = startDrag({actors[*actor].position, view.actorPixel(*actor).value_or(pixel) - pixel,
                             [this](QPointF at, const Vec3& position) {
                                 const std::optional<Vec3> point = pick(at, position);
                                 return point ? std::optional(scene->nearTheGrid(*point)) : point;
                             },
                             [this, place = *actor](const Vec3& position) {
                                 emit view.actorDragged(place, position);
                                 emit view.hovered(position);
                             }});
        carriedAt = pixel;
        window->setCursor(Qt::ClosedHandCursor);
    } else if (const std::optional<Vec3> grabbed = pick(pixel, floorPoint())) {
        gesture = startPan(camera, *grabbed, sideOn() ? 2 : 1);
        window->setCursor(Qt::SizeAllCursor);
    }
}

void Viewport::Parts::move(QPointF pixel) {
    if (gesture == nullptr) {
        hover(pixel);
        return;
    }
    if (carriedAt) { // the pin stays in view
        pixel = {std::clamp(pixel.x(), 16.0, camera.size.width() - 16),
                 std::clamp(pixel.y(), 32.0, camera.size.height() - 32)};
        carriedAt = pixel;
    }
    gesture->move(pixel);
    view.requestFrame();
}

bool Viewport::Parts::scrollAtEdge(double seconds) {
    const std::optional<QPointF> foot =
        gesture != nullptr && highlighted ? view.actorPixel(*highlighted) : std::nullopt;
    // A pin that has been left behind is at the end of the grid.
    if (!carriedAt || !foot || (*foot - *carriedAt).manhattanLength() > 2 * scrollMargin) {
        return false;
    }
    const auto push = [](double at, double size) {
        return at < scrollMargin ? -1.0 : at > size - scrollMargin ? 1.0 : 0.0;
    };
    const Vec3 away = sideOn() ? Vec3{0, 1, 0} : Vec3{std::sin(camera.yaw), 0, std::cos(camera.yaw)};
    const Vec3 direction =
        camera.right() * push(carriedAt->x(), camera.size.width()) - away * push(carriedAt->y(), camera.size.height());
    if (direction == Vec3{}) {
        return false;
    }
    camera.target = camera.target + direction * (0.35 * camera.distance * std::min(seconds, 0.1));
    gesture->move(*carriedAt);
    return true;
}

void Viewport::Parts::hover(const std::optional<QPointF>& pixel) {
    if (const std::optional<int> actor = pixel ? actorAt(*pixel) : std::nullopt; actor != highlighted) {
        highlighted = actor;
        window->setCursor(actor ? Qt::OpenHandCursor : Qt::ArrowCursor);
        view.requestFrame();
    }
    emit view.hovered(highlighted ? scene->onSurface(actors[*highlighted].position)
                      : pixel     ? pick(*pixel, floorPoint())
                                  : std::nullopt);
}

void Viewport::Parts::endGesture() {
    gesture.reset();
    carriedAt.reset();
    window->setCursor(highlighted ? Qt::OpenHandCursor : Qt::ArrowCursor);
    view.requestFrame();
}

std::optional<int> Viewport::Parts::actorAt(QPointF pixel) const {
    constexpr QMarginsF withName(6, 20, 6, 6);
    for (int actor = static_cast<int>(actors.size()) - 1; actor >= 0; --actor) {
        if (const std::optional<QPointF> foot = view.actorPixel(actor);
            foot && (pinArea + withName).contains(pixel - *foot)) {
            return actor;
        }
    }
    return std::nullopt;
}

std::optional<Vec3> Viewport::Parts::pick(QPointF pixel, const Vec3& fallback) const {
    const std::optional<Vec3> point = scene->pick(camera.rayThrough(pixel), fallback);
    return point && length(*point - camera.eye()) < farthestPick * camera.distance && limits::allows(*point)
               ? point
               : std::nullopt;
}

Vec3 Viewport::Parts::floorPoint() const {
    const ShownGround& ground = scene->mainGround();
    return {0, ground.floor(), ground.grid().bounds(EndlessCell{}).min.z};
}

Viewport::Viewport(QWidget* parent) : QWidget(parent), parts_(std::make_unique<Parts>(*this)) {
    setAccessibleName(tr("3D viewport"));
    setMinimumSize(320, 200);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    if (RenderWindow::available()) {
        parts_->window = new RenderWindow;
        parts_->window->installEventFilter(parts_.get());
        layout->addWidget(createWindowContainer(parts_->window, this));
    } else {
        auto* notice = new QLabel(tr("The 3D viewport needs OpenGL 3.3, which this display does not offer.\n"
                                     "Streaming still runs: see the pools and the status bar."));
        notice->setAlignment(Qt::AlignCenter);
        layout->addWidget(notice);
    }
    parts_->frameTimer.setSingleShot(true);
    parts_->frameTimer.setTimerType(Qt::PreciseTimer);
    parts_->sinceFrame.start();
    connect(&parts_->frameTimer, &QTimer::timeout, this, &Viewport::drawFrame);
}

Viewport::~Viewport() = default;

void Viewport::follow(Streamer* streamer, const Sources& sources) {
    Parts& parts = *parts_;
    parts.gesture.reset();
    parts.scene.reset();
    parts.highlighted.reset();
    parts.actors.clear();
    if (streamer != nullptr && canRender()) {
        parts.scene = std::make_unique<Scene>(*streamer, sources, parts.window->stage());
        parts.scene->setOptions(parts.options);
        resetDirection(false);
        parts.framing = true;
        parts.warmUpFrames = framesToLoadShaders;
    }
    requestFrame();
}

void Viewport::refresh() {
    if (parts_->scene != nullptr) {
        parts_->scene->markStale();
    }
    requestFrame();
}

void Viewport::setActors(std::vector<Actor> actors) {
    if (actors.size() != parts_->actors.size()) {
        parts_->gesture.reset();
        parts_->highlighted.reset();
    }
    parts_->actors = std::move(actors);
    requestFrame();
}

void Viewport::setOptions(const ViewOptions& options) {
    parts_->options = options;
    if (parts_->scene != nullptr) {
        parts_->scene->setOptions(options);
    }
    requestFrame();
}

const Camera& Viewport::camera() const {
    return parts_->camera;
}

void Viewport::frameAll() {
    Parts& parts = *parts_;
    if (parts.scene == nullptr) {
        return;
    }
    std::vector<Vec3> points = parts.scene->extent();
    if (points.empty()) {
        const Grid& grid = parts.scene->mainGround().grid();
        const Bounds corner = grid.bounds(grid.clip({{}, {32, 32, 1}}));
        points = {corner.min,
                  corner.max,
                  {corner.min.x, corner.max.y, corner.max.z},
                  {corner.max.x, corner.min.y, corner.min.z}};
    }
    for (const Actor& actor : parts.actors) {
        points.push_back(parts.scene->onSurface(actor.position));
    }
    parts.camera.frame(points);
    parts.framedDistance = parts.camera.distance;
    requestFrame();
}

void Viewport::resetDirection(bool fromAbove) {
    parts_->camera.yaw = 0;
    parts_->camera.pitch = parts_->sideOn() ? 0 : fromAbove ? std::numbers::pi / 2 : Camera{}.pitch;
    requestFrame();
}

std::optional<QPointF> Viewport::actorPixel(int actor) const {
    const Parts& parts = *parts_;
    return parts.scene != nullptr ? parts.camera.project(parts.scene->onSurface(parts.actors.at(actor).position))
                                  : std::nullopt;
}

bool Viewport::canRender() const {
    return parts_->window != nullptr;
}

QWindow* Viewport::surface() const {
    return parts_->window;
}

bool Viewport::isStill() const {
    return !parts_->frameTimer.isActive();
}

std::int64_t Viewport::framesDrawn() const {
    return parts_->frames;
}

void Viewport::requestFrame() {
    if (!parts_->frameTimer.isActive()) {
        parts_->frameTimer.start(static_cast<int>(std::max<qint64>(shortestFrame - parts_->sinceFrame.elapsed(), 0)));
    }
}

void Viewport::drawFrame() {
    Parts& parts = *parts_;
    const bool scrolling = parts.scrollAtEdge(static_cast<double>(parts.sinceFrame.restart()) / 1000);
    if (parts.scene != nullptr) {
        if (parts.framing) {
            frameAll();
        }
        const Vec3 origin =
            parts.scene->compose(parts.camera, parts.actors, parts.highlighted, parts.window->devicePixelRatio());
        parts.window->setViewProjection(parts.camera.viewProjection(origin));
    }
    parts.frameTimer.stop();
    bool warmingUp = false;
    if (canRender() && parts.window->draw()) {
        ++parts.frames;
        parts.warmUpFrames = std::max(parts.warmUpFrames - 1, 0);
        warmingUp = parts.warmUpFrames > 0;
    }
    if (scrolling || warmingUp || (parts.scene != nullptr && parts.scene->isFading())) {
        requestFrame();
    }
    emit frameEnded();
}

QImage Viewport::grabFrame() {
    drawFrame();
    return canRender() ? parts_->window->capture() : QImage();
}

} // namespace farfield
