// A plate by itself, for other layers to stand on.
import QtQuick

Scene {
    id: surface

    Plate {
        kind: surface.model.kind
    }
}
