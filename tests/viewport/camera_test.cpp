#include "farfield/viewport/camera.h"

#include <QMatrix4x4>
#include <QPolygonF>
#include <gtest/gtest.h>

#include <array>

namespace farfield {
namespace {

Camera tilted() {
    return {{1e8, 20, -300}, 900, 0.6, 0.5, {1200, 700}};
}

QPointF pixelOf(const Camera& camera, const Vec3& point) {
    return camera.project(point).value_or(QPointF(-1, -1));
}

TEST(Camera, AgreesWithItsRaysAndItsMatrix) {
    const Camera camera = tilted();
    const Vec3 point = camera.rayThrough({200, 550}).at(700);
    EXPECT_NEAR(pixelOf(camera, point).x(), 200, 1e-3);
    EXPECT_NEAR(pixelOf(camera, point).y(), 550, 1e-3);
    const Vec3 local = point - camera.target;
    const QVector3D clip =
        camera.viewProjection(camera.target)
            .map(QVector3D(static_cast<float>(local.x), static_cast<float>(local.y), static_cast<float>(local.z)));
    EXPECT_NEAR((clip.x() + 1) * 600, 200, 0.01);
    EXPECT_NEAR((1 - clip.y()) * 350, 550, 0.01);
}

TEST(Camera, ZoomsWithItsAnchorStill) {
    Camera camera = tilted();
    const Vec3 anchor = camera.rayThrough({200, 550}).at(700);
    camera.zoom(0.25, anchor);
    EXPECT_EQ(camera.distance, 225);
    EXPECT_NEAR(pixelOf(camera, anchor).x(), 200, 1e-3);
    EXPECT_NEAR(pixelOf(camera, anchor).y(), 550, 1e-3);
}

TEST(Camera, FramesPointsTightly) {
    Camera camera = tilted();
    const std::array<Vec3, 4> points{{{0, 0, 0}, {500, 0, 0}, {0, 300, 900}, {500, 0, 900}}};
    camera.frame(points);
    QPolygonF pixels;
    for (const Vec3& point : points) {
        pixels << pixelOf(camera, point);
    }
    EXPECT_TRUE(QRectF({0, 0}, camera.size).contains(pixels.boundingRect()));
    EXPECT_GT(std::max(pixels.boundingRect().width() / 1200, pixels.boundingRect().height() / 700), 0.9);
}

} // namespace
} // namespace farfield
