#pragma once

#include "farfield/preview/snapshot.h"
#include "farfield/world/placed_object.h"

// Where the views draw a snapshot's objects, and which object is under the mouse.
namespace farfield {

/// A box that can be turned. Its points are `pivot + rotation.apply(p)`, for each p in `local`.
struct OrientedBox {
    Vec3 pivot;
    Rotation rotation;
    Bounds local;

    Vec3 centre() const { return pivot + rotation.apply(local.centre()); }
    double longestSide() const { return std::max({local.size().x, local.size().y, local.size().z}); }
    /// Bits 0, 1 and 2 of a corner's index choose the upper end of x, y and z.
    std::array<Vec3, 8> corners() const;
    /// The smallest bounds along the world's axes that hold it.
    Bounds bounds() const;
    /// Scaled around the middle of its base, if need be, until its longest side is at least `metres`.
    OrientedBox grownTo(double metres) const;
    /// The distance along a ray to the box, or 0 from inside it. `direction` is a unit vector.
    std::optional<double> hit(const Vec3& start, const Vec3& direction) const;
};

/// An object of a set that a snapshot shows.
struct ShownObject {
    /// The cell that it stands in, which may be any cell of the block that shows it.
    CellAddress address;
    int lod = 1;
    /// As the level has it: in the first repeat, and not put on the ground. Its asset is the one that the LOD shows.
    PlacedObject object;
    /// Its asset before the LOD's `simplify`. Both are indices into the catalog of the grouping's objects.
    int ownAsset = 0;
    /// Its index in `Source::objects`, or nullopt if it is from a table.
    std::optional<int> inlineIndex;
    /// Its row in the table, counting from 0, or nullopt if it is inline.
    std::optional<std::uint32_t> tableRow;
    /// Where it is drawn: in its cell's repeat, and on the terrain.
    OrientedBox box;
    /// From a pick: the metres along the ray, or from the point on the map.
    double distance = 0;
};

/// How an object's height follows the terrain, whose mesh changes with its LOD.
struct Footing {
    /// The height of its position where no terrain is shown.
    double height = 0;
    /// Its position's height above the terrain's mesh, or nullopt if it does not stand on the terrain.
    std::optional<double> aboveTerrain;
};

/// The views draw a box at least this many pixels long, so that small objects can be seen and clicked.
inline constexpr double smallestObjectPixels = 5;
/// Bounds that are longer than this on the screen are drawn as their edges, since they often hold other objects. A ray
/// picks them only if it meets nothing else.
inline constexpr double hollowBoundsPixels = 110;

/// Make one for each use. It remembers what it has looked up, and the snapshot must outlive it.
class ObjectShapes {
public:
    /// Says whether a view shows a cell. An empty one accepts all.
    using Filter = std::function<bool(const CellAddress&)>;

    explicit ObjectShapes(const PreviewSnapshot& snapshot) : snapshot_(snapshot) {}

    /// Where an object of that cell is drawn. The box is its model's if that has been read, or else its bounds, or else
    /// a cube of its size that stands on its position.
    OrientedBox boxOf(const PlacedObject& object, const CellAddress& address);
    /// The objects of the set that shows the cell, which may be a block's. Empty if there is none.
    std::vector<ShownObject> objectsIn(const CellAddress& address);
    /// A grouping's inline object, or nullopt if it is not shown. Of several repeats, it gives the nearest to `around`.
    std::optional<ShownObject> findInline(int grouping, int index, const Vec3& around = {});

    /// The first object along a ray, whose `direction` is a unit vector. `pixelSize` is the metres that a pixel covers
    /// one metre along it. The terrain hides nothing, so compare the result's `distance` with the terrain's.
    std::optional<ShownObject> pickAlong(const Vec3& start, const Vec3& direction, double pixelSize,
                                         const Filter& shows = {});
    /// The object at a point of the map, or within a few pixels. Of those that overlap there, it gives the smallest.
    /// `upward` is the component that runs up the map.
    std::optional<ShownObject> pickOnMap(const Vec3& point, int upward, double metresPerPixel,
                                         const Filter& shows = {});

    /// The height to give an object so that it stands on the ground at any LOD: that of the terrain's best LOD, or else
    /// the grouping's floor.
    double groundAt(int grouping, const Vec3& point) const;

    // The parts of `boxOf`, for a view that keeps them from frame to frame.

    /// The box with its pivot at the object's own position. `model` may be null.
    static OrientedBox boxInLevel(const PlacedObject& object, const AssetModel* model);
    /// The metres from the first repeat to the cell's.
    static Vec3 repeatShift(const Grid& grid, const EndlessCell& cell);
    /// Objects without a height stand on the terrain, and so do those at a height of exactly 0 beneath it. Others that
    /// are near its surface keep their distance from it.
    Footing footingOf(const PlacedObject& object, const CellAddress& address) const;

private:
    /// Calls `visit(ShownObject)` for the objects of a cell, shown at a LOD, that `isNear` accepts.
    template <class IsNear, class Visit>
    void visitObjects(const CellAddress& address, int shownLod, IsNear&& isNear, Visit&& visit);
    /// The cells whose objects a cell or block shows.
    std::vector<CellAddress> cellsShownBy(const CellView& view) const;
    /// The same for all shown cells. `gap` gives the metres from a point to what is being picked.
    template <class Gap, class Visit>
    void visitNear(const Filter& shows, Gap&& gap, Visit&& visit);
    const AssetModel* modelOf(int grouping, int asset);
    std::optional<double> meshHeight(const Vec3& point) const;
    std::optional<double> bestHeight(const Vec3& point) const;

    const PreviewSnapshot& snapshot_;
    std::map<int, std::shared_ptr<const AssetModel>> models_;
};

} // namespace farfield
