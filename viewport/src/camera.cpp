#include "farfield/viewport/camera.h"

#include "farfield/world/limits.h"

#include <QMatrix4x4>

#include <array>
#include <numbers>

namespace farfield {
namespace {

/// The tangent of half the vertical field of view.
constexpr double halfView = 0.34;
constexpr double closest = 0.05;
constexpr double farthest = limits::position;

} // namespace

std::optional<Vec3> Ray::meet(int component, double value) const {
    const double distance = (value - start[component]) / direction[component];
    return distance > 0 && std::isfinite(distance) ? std::optional(at(distance)) : std::nullopt;
}

Vec3 Camera::forward() const {
    return {std::sin(yaw) * std::cos(pitch), -std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}
Vec3 Camera::right() const {
    return {std::cos(yaw), 0, -std::sin(yaw)};
}
Vec3 Camera::up() const {
    return {std::sin(yaw) * std::sin(pitch), std::cos(pitch), std::cos(yaw) * std::sin(pitch)};
}

Ray Camera::rayThrough(QPointF pixel) const {
    const double scale = 2 * halfView / size.height();
    const Vec3 through = forward() + right() * ((pixel.x() - size.width() / 2) * scale) -
                         up() * ((pixel.y() - size.height() / 2) * scale);
    return {eye(), through * (1 / length(through))};
}

std::optional<QPointF> Camera::project(const Vec3& point) const {
    const Vec3 ahead = forward();
    const Vec3 away = point - (target - ahead * distance);
    const double depth = dot(away, ahead);
    if (depth <= distance / 1000) {
        return std::nullopt;
    }
    const double scale = size.height() / (2 * halfView * depth);
    return QPointF(size.width() / 2 + dot(away, right()) * scale, size.height() / 2 - dot(away, up()) * scale);
}

double Camera::metresPerPixel(const Vec3& point) const {
    return 2 * halfView * length(point - eye()) / size.height();
}

double Camera::pixelSize() const {
    return 2 * halfView / size.height();
}

Frustum::Frustum(const Camera& camera) : eye_(camera.eye()) {
    const Vec3 across = camera.forward() * (halfView * camera.size.width() / camera.size.height());
    const Vec3 upward = camera.forward() * halfView;
    inward_ = {across + camera.right(), across - camera.right(), upward + camera.up(), upward - camera.up()};
    for (Vec3& normal : inward_) {
        normal = normal * (1 / length(normal));
    }
}

bool Frustum::touches(const Bounds& box) const {
    const Vec3 half = box.size() * 0.5;
    const Vec3 away = box.centre() - eye_;
    return std::ranges::all_of(inward_, [&](const Vec3& normal) {
        return dot(away, normal) + dot(half, {std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}) >= 0;
    });
}

QMatrix4x4 Camera::viewProjection(const Vec3& origin) const {
    const Vec3 from = eye() - origin;
    const auto row = [&from](const Vec3& axis, double constant) {
        return QVector4D(static_cast<float>(axis.x), static_cast<float>(axis.y), static_cast<float>(axis.z),
                         static_cast<float>(constant - dot(axis, from)));
    };
    // Only the near plane limits the precision of depth. At 1 m, 24 bits tell apart two ridges that are 40 km away and
    // 100 m from each other.
    const double nearPlane = std::max(distance / 100, std::min(distance / 8, 1.0));
    const double farPlane = nearPlane * 1e6;
    QMatrix4x4 matrix;
    matrix.setRow(0, row(right() * (size.height() / size.width() / halfView), 0));
    matrix.setRow(1, row(up() * (1 / halfView), 0));
    matrix.setRow(2, row(forward() * ((farPlane + nearPlane) / (farPlane - nearPlane)),
                         -2 * farPlane * nearPlane / (farPlane - nearPlane)));
    matrix.setRow(3, row(forward(), 0));
    return matrix;
}

void Camera::orbit(double yawChange, double pitchChange) {
    yaw = std::remainder(yaw + yawChange, 2 * std::numbers::pi);
    pitch = std::clamp(pitch + pitchChange, atEyeLevel ? -1.2 : 0.0, std::numbers::pi / 2);
}

void Camera::zoom(double factor, const Vec3& anchor) {
    factor = std::clamp(distance * factor, closest, farthest) / distance;
    target = anchor + (target - anchor) * factor;
    distance *= factor;
}

void Camera::frame(std::span<const Vec3> points) {
    if (points.empty()) {
        return;
    }
    // Push each side of the view in until it touches a point. Opposite sides then meet where the eye must be.
    constexpr double margin = 0.92;
    const Vec3 base = points.front();
    const Vec3 ahead = forward();
    const std::array axes{right(), up()};
    const std::array slopes{halfView * margin * size.width() / size.height(), halfView * margin};
    Vec3 from = base;
    double eyeDepth = farthest;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        double high = -farthest;
        double low = farthest;
        for (const Vec3& point : points) {
            const double spread = dot(point - base, ahead) * slopes[axis];
            high = std::max(high, dot(point - base, axes[axis]) - spread);
            low = std::min(low, dot(point - base, axes[axis]) + spread);
        }
        from = from + axes[axis] * ((high + low) / 2);
        eyeDepth = std::min(eyeDepth, (low - high) / (2 * slopes[axis]));
    }
    double meanDepth = 0;
    for (const Vec3& point : points) {
        meanDepth += dot(point - base, ahead) / static_cast<double>(points.size());
    }
    distance = std::clamp(meanDepth - eyeDepth, closest, farthest);
    target = from + ahead * meanDepth;
}

} // namespace farfield
