#include "gestures.h"

#include "farfield/world/limits.h"

namespace farfield {
namespace {

class CameraGesture : public Gesture {
public:
    explicit CameraGesture(Camera& camera) : camera_(camera), start_(camera) {}
    void cancel() final { camera_ = start_; }

protected:
    Camera& camera() const { return camera_; }

private:
    Camera& camera_;
    Camera start_;
};

class Orbit final : public CameraGesture {
public:
    Orbit(Camera& camera, QPointF pixel) : CameraGesture(camera), last_(pixel) {}

    void move(QPointF pixel) override {
        constexpr double radiansPerPixel = 0.005;
        const QPointF moved = pixel - std::exchange(last_, pixel);
        camera().orbit(moved.x() * radiansPerPixel, moved.y() * radiansPerPixel);
    }

private:
    QPointF last_;
};

class Pan final : public CameraGesture {
public:
    Pan(Camera& camera, const Vec3& grabbed, int component)
        : CameraGesture(camera), grabbed_(grabbed), component_(component) {}

    void move(QPointF pixel) override {
        const std::optional<Vec3> under = camera().rayThrough(pixel).meet(component_, grabbed_[component_]);
        if (under && length(*under - camera().eye()) < farthestPick * camera().distance) {
            const Vec3 target = camera().target + (grabbed_ - *under);
            camera().target = limits::allows(target) ? target : camera().target;
        }
    }

private:
    Vec3 grabbed_;
    int component_;
};

class Drag final : public Gesture {
public:
    explicit Drag(ActorDrag drag) : drag_(std::move(drag)), position_(drag_.start) {}

    void move(QPointF pixel) override {
        if (const std::optional<Vec3> point = drag_.pick(pixel + drag_.grip, position_)) {
            position_ = *point;
            drag_.place(position_);
        }
    }

    void cancel() override { drag_.place(drag_.start); }

private:
    ActorDrag drag_;
    Vec3 position_;
};

} // namespace

std::unique_ptr<Gesture> startOrbit(Camera& camera, QPointF pixel) {
    return std::make_unique<Orbit>(camera, pixel);
}

std::unique_ptr<Gesture> startPan(Camera& camera, const Vec3& grabbed, int component) {
    return std::make_unique<Pan>(camera, grabbed, component);
}

std::unique_ptr<Gesture> startDrag(ActorDrag drag) {
    return std::make_unique<Drag>(std::move(drag));
}

} // namespace farfield
