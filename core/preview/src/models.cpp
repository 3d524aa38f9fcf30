#include "farfield/preview/models.h"

#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"

#include <cmath>

namespace farfield {

bool isModel(const std::filesystem::path& name) {
    const std::string extension = text::lowerCase(toUtf8(name.extension()));
    return extension == ".glb" || extension == ".obj";
}

Bounds boundsOf(const Mesh& mesh) {
    Bounds bounds{{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    for (const Vertex& vertex : mesh.vertices) {
        for (int axis = 0; axis < 3; ++axis) {
            bounds.min[axis] = std::min<double>(bounds.min[axis], vertex.position[axis]);
            bounds.max[axis] = std::max<double>(bounds.max[axis], vertex.position[axis]);
        }
    }
    return bounds;
}

} // namespace farfield
