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
    Orbit(Camera& camera, QPointF pixel, const bool& aroundEye)
        : CameraGesture(camera), last_(pixel), aroundEye_(aroundEye) {}

    void move(const Pointer& pointer) override {
        const double radiansPerPixel = camera().atEyeLevel ? 0.0025 : 0.005;
        const QPointF moved = pointer.pixel - std::exchange(last_, pointer.pixel);
        const Vec3 eye = camera().eye();
        camera().orbit(moved.x() * radiansPerPixel, moved.y() * radiansPerPixel);
        if (aroundEye_ || camera().atEyeLevel) {
            camera().target = eye + camera().forward() * camera().distance;
        }
    }

private:
    QPointF last_;
    const bool& aroundEye_;
};

class Pan final : public CameraGesture {
public:
    Pan(Camera& camera, const Vec3& grabbed, int component)
        : CameraGesture(camera), grabbed_(grabbed), component_(component) {}

    void move(const Pointer& pointer) override {
        const std::optional<Vec3> under = camera().rayThrough(pointer.pixel).meet(component_, grabbed_[component_]);
        if (under && length(*under - camera().eye()) < farthestPick * camera().distance) {
            const Vec3 target = camera().target + (grabbed_ - *under);
            camera().target = limits::allows(target) ? target : camera().target;
        }
    }

private:
    Vec3 grabbed_;
    int component_;
};

} // namespace

std::unique_ptr<Gesture> startOrbit(Camera& camera, QPointF pixel, const bool& aroundEye) {
    return std::make_unique<Orbit>(camera, pixel, aroundEye);
}

std::unique_ptr<Gesture> startPan(Camera& camera, const Vec3& grabbed, int component) {
    return std::make_unique<Pan>(camera, grabbed, component);
}

} // namespace farfield
