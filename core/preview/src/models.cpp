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

std::shared_ptr<const AssetModel> AssetModels::find(const std::string& name) const {
    const std::lock_guard lock(mutex_);
    const auto found = models_.find(name);
    return found != models_.end() ? found->second : nullptr;
}

void AssetModels::set(const std::string& name, std::shared_ptr<const AssetModel> model) {
    const std::lock_guard lock(mutex_);
    models_[name] = std::move(model);
    ++version_;
}

std::uint64_t AssetModels::version() const {
    const std::lock_guard lock(mutex_);
    return version_;
}

} // namespace farfield
