#include "mesh_layer.h"

#include "farfield/platform/platform.h"

namespace farfield {
namespace {

constexpr double fadeMilliseconds = 350;
/// Making and uploading a mesh is the main thread's share of a load.
constexpr int meshesPerFrame = 12;
/// Each is a draw call. Cells past this many are drawn flat, all in one.
constexpr std::size_t mostMeshes = 700;
constexpr std::size_t mostReads = 24;

} // namespace

MeshLayer::MeshLayer(const gpu::Stage& stage, Qt3DCore::QEntity* parent, std::function<void()> onArrival)
    : stage_(stage), parent_(parent), onArrival_(std::move(onArrival)) {
    clock_.start();
}

MeshLayer::~MeshLayer() {
    readers_.clear();
    readers_.waitForDone();
}

void MeshLayer::clear() {
    grounds_.clear();
    shown_.clear();
    covered_.clear();
    meshes_.clear();
    read_.clear();
    behind_ = fading_ = rationed_ = false;
}

std::vector<MeshLayer::Wish> MeshLayer::wishesOf(const Moment& moment, const ViewOptions& options,
                                                 const Camera& camera) {
    const Setting& setting = *moment.setting;
    const Visibility visibility(setting, options);
    std::vector<Wish> wishes;
    const auto add = [&](Wish wish) {
        if (wish.lod != 0 && setting.meshes[wish.place.grouping] != nullptr && visibility.shows(wish.place) &&
            wish.lod <= std::ssize(setting.world->groupings[wish.place.grouping].lods)) {
            const Vec3 away = setting.grids[wish.place.grouping].bounds(wish.place.cell).centre() - camera.target;
            wish.distance = away.x * away.x + away.z * away.z;
            wishes.push_back(wish);
        }
    };
    for (const CellView& cell : moment.states->cells) {
        add({cell.place, cell.shownLod, &cell});
    }
    rationed_ = wishes.size() > mostMeshes;
    for (const SpareSet& set : moment.states->spares) {
        if (set.kind != SpareSet::Kind::cancelled && !rationed_) {
            add({set.place, set.lod, nullptr, set.kind == SpareSet::Kind::marked});
        }
    }
    const auto last = wishes.begin() + static_cast<std::ptrdiff_t>(std::min(wishes.size(), mostMeshes));
    std::partial_sort(wishes.begin(), last, wishes.end(), [](const Wish& a, const Wish& b) {
        return std::tuple(a.cell == nullptr, a.distance, a.lod) < std::tuple(b.cell == nullptr, b.distance, b.lod);
    });
    wishes.erase(last, wishes.end());
    if (rationed_) { // from afar, a patch of meshes among flat cells would only look odd
        const Bounds first = setting.grids[setting.main].bounds(EndlessCell{});
        wishes.resize(first.size().x / camera.metresPerPixel(camera.target) < 14 ? 0 : wishes.size());
    }
    return wishes;
}

void MeshLayer::startReading(const Content& content) {
    if (reading_.size() >= mostReads || !reading_.insert(content).second) {
        return;
    }
    readers_.start([this, content] {
        platform::lowerThreadPriority();
        Cancellation never;
        const Result<MeshStore::Shared> chunk =
            std::get<0>(content)->read(std::get<1>(content), std::get<2>(content), never);
        QMetaObject::invokeMethod(
            &receiver_,
            [this, content, chunk = chunk ? *chunk : nullptr] {
                reading_.erase(content);
                read_[content] = chunk;
                behind_ = true;
                onArrival_();
            },
            Qt::QueuedConnection);
    });
}

MeshLayer::Mesh* MeshLayer::meshFor(const Setting& setting, const Wish& wish, int& allowance) {
    const std::shared_ptr<MeshStore>& store = setting.meshes[wish.place.grouping];
    const Key key{store.get(), wish.lod, wish.place.cell};
    if (const auto found = meshes_.find(key); found != meshes_.end()) {
        return &found->second;
    }
    const GridCell cell = setting.grids[wish.place.grouping].gridCell(wish.place.cell);
    MeshStore::Shared chunk = store->find(wish.lod, cell);
    if (chunk != nullptr ? chunk->mesh.indices.empty() : read_.contains({store, wish.lod, cell})) {
        read_[{store, wish.lod, cell}] = nullptr;
        covered_.erase(wish.place); // there is no mesh to be had, so it is drawn as a box
    } else if (chunk == nullptr) {
        startReading({store, wish.lod, cell});
    } else if (allowance-- <= 0) {
        behind_ = true;
    } else {
        return &meshes_.try_emplace(key, store, std::move(chunk), stage_, parent_).first->second;
    }
    return nullptr;
}

bool MeshLayer::follow(const Moment& moment, const ViewOptions& options, const Camera& camera) {
    const Setting& setting = *moment.setting;
    for (auto& [key, mesh] : meshes_) {
        mesh.role = Mesh::Role::unused;
    }
    const std::map<Place, Mesh*> before = std::exchange(shown_, {});

    covered_.clear();
    behind_ = false;
    int allowance = meshesPerFrame;
    for (const Wish& wish : wishesOf(moment, options, camera)) {
        const Grid& grid = setting.grids[wish.place.grouping];
        const Bounds bounds = grid.bounds(wish.place.cell);
        const bool occupied = !covered_.insert(wish.place).second;
        const bool unseen = wish.cell == nullptr && (occupied || !options.marks);
        if (unseen && !meshes_.contains({setting.meshes[wish.place.grouping].get(), wish.lod, wish.place.cell})) {
            continue;
        }
        Mesh* mesh = meshFor(setting, wish, allowance);
        if (const auto old = before.find(wish.place);
            mesh == nullptr && wish.cell != nullptr && old != before.end() && old->second->bounds == bounds) {
            mesh = old->second;
        }
        if (mesh == nullptr || mesh->role != Mesh::Role::unused) {
            continue;
        }
        using enum Mesh::Role;
        mesh->role = wish.cell != nullptr ? shown : unseen ? hidden : wish.marked ? markedGhost : ghost;
        mesh->bounds = bounds;
        mesh->isRepeat = grid.isRepeat(wish.place.cell);
        mesh->tint = wish.cell != nullptr ? colourOf(*wish.cell, options.colourBy) : lodColour(wish.lod);
        mesh->shownSince =
            wish.cell != nullptr ? std::optional(mesh->shownSince.value_or(clock_.elapsed())) : std::nullopt;
        if (wish.cell != nullptr) {
            shown_[wish.place] = mesh;
        }
    }
    const bool changed = shown_ != before;
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.role == Mesh::Role::unused; });
    std::erase_if(read_, [&](const auto& entry) {
        const bool current =
            std::find(setting.meshes.begin(), setting.meshes.end(), std::get<0>(entry.first)) != setting.meshes.end();
        return !current || (entry.second != nullptr && !behind_);
    });

    grounds_.clear();
    for (int grouping = 0; grouping < std::ssize(setting.grids); ++grouping) {
        grounds_.emplace_back(setting.grids[grouping], setting.floor(grouping));
    }
    for (const auto& [place, mesh] : shown_) {
        if (mesh->store->hasField()) {
            grounds_[place.grouping].add(place.cell, *mesh->chunk);
        }
    }
    return changed;
}

void MeshLayer::dress(const Vec3& origin, const ViewOptions& options) {
    const bool tinted = options.colourBy != ColourBy::nothing;
    const float usual = options.colourBy == ColourBy::lod ? 0.23F : 0.6F;
    fading_ = false;
    for (auto& [key, mesh] : meshes_) {
        if (mesh.role == Mesh::Role::shown) {
            const auto flash = static_cast<float>(std::max(
                0.0, 1 - static_cast<double>(clock_.elapsed() - mesh.shownSince.value_or(0)) / fadeMilliseconds));
            fading_ = fading_ || flash > 0;
            mesh.entity.show(mesh.bounds.min - origin,
                             {mesh.tint, tinted ? usual + 0.4F * flash : 0, options.outlines ? 0.6F : 0,
                              tinted && mesh.isRepeat ? 0.18F : 0});
        } else if (mesh.role == Mesh::Role::hidden) {
            mesh.entity.hide();
        } else {
            mesh.entity.show(mesh.bounds.min - origin,
                             {mesh.tint, 1, 0.35F, 0.7F, mesh.role == Mesh::Role::markedGhost ? 0.25F : 0});
        }
    }
}

} // namespace farfield
