#include "eye_level.h"

#include <numbers>

namespace farfield {

void standOnGround(Camera& camera, const Vec3& position, double height, const GroundFinder& onGround) {
    const Vec3 feet = onGround(position);
    Vec3 eye = feet + Vec3{0, height, 0};
    // On a slope the eye rises enough to keep the ground out of the near plane.
    for (const Vec3& step : {Vec3{-1.5, 0, 0}, Vec3{1.5, 0, 0}, Vec3{0, 0, -1.5}, Vec3{0, 0, 1.5}}) {
        eye.y = std::max(eye.y, onGround(feet + step).y + 1.3);
    }
    camera.distance = std::max(100.0, 10 * height); // which puts the near plane at 1 m or more
    camera.target = eye + camera.forward() * camera.distance;
}

void faceOpenLand(Camera& camera, const GroundFinder& onGround) {
    constexpr int directions = 48;
    constexpr double turn = 2 * std::numbers::pi / directions;
    const Vec3 eye = camera.eye();
    std::array<double, directions> skyline{}; // as slopes, and never below the horizon
    for (int direction = 0; direction < directions; ++direction) {
        const double yaw = camera.yaw + direction * turn;
        for (int step = 0; step < 36; ++step) {
            const double metres = 8 * std::pow(1.25, step);
            const double rise = onGround(eye + Vec3{std::sin(yaw), 0, std::cos(yaw)} * metres).y - eye.y;
            skyline[direction] = std::max(skyline[direction], rise / metres);
        }
    }
    std::array<double, directions> inView{};
    for (int direction = 0; direction < directions; ++direction) {
        for (int aside = -2; aside <= 2; ++aside) {
            inView[direction] += skyline[(direction + aside + directions) % directions] / 5;
        }
    }
    const auto lowest = std::ranges::min_element(inView);
    camera.pitch = 0;
    camera.orbit(static_cast<double>(lowest - inView.begin()) * turn, 0.08 - std::atan(*lowest));
    camera.target = eye + camera.forward() * camera.distance;
}

std::optional<Overlay> seenFromTheSide(const Overlay& overlay, const Camera& camera, const GroundFinder& onGround) {
    // The sines of the angles below the horizon at which a line is gone, and whole.
    constexpr double gone = 0.14;
    constexpr double whole = 0.32;
    if (camera.atEyeLevel) {
        return Overlay{{}, {}, overlay.markers, overlay.highlighted};
    }
    if (-camera.rayThrough({0, 0}).direction.y >= whole) {
        return std::nullopt;
    }
    Overlay faded{overlay.fills, {}, overlay.markers, overlay.highlighted};
    const Vec3 eye = camera.eye();
    for (Overlay::Stroke stroke : overlay.strokes) {
        const Vec3 along = stroke.to - stroke.from;
        const double share = std::clamp(dot(camera.target - stroke.from, along) / (dot(along, along) + 1e-9), 0.0, 1.0);
        const Vec3 away = onGround(stroke.from + along * share) - eye;
        // What is near the target is what the user looks at.
        const bool fades = stroke.style.onGround && length(away) > 1.5 * camera.distance;
        const double strength = fades ? std::min((-away.y / length(away) - gone) / (whole - gone), 1.0) : 1;
        if (const QRgb colour = stroke.style.colour; strength > 0) {
            stroke.style.colour = withAlpha(colour, static_cast<int>(qAlpha(colour) * strength)).rgba();
            faded.strokes.push_back(stroke);
        }
    }
    return faded;
}

} // namespace farfield
