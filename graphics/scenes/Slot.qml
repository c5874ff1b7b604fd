// Holds one layer: the scene that is up, and at most one that is leaving.
import QtQuick

Item {
    id: slot

    property var showing: null
    property string identity
    property var current: null
    property Item leaver: null

    function clear(): void {
        showing = null;
        dismiss();
    }

    function dismiss(): void {
        if (leaver) {
            leaver.visible = false;
            leaver.destroy();
            leaver = null;
        }
    }

    function create(): var {
        const outer = OffAir.hiddenSlot;
        OffAir.hiddenSlot = visible ? null : slot;
        const scene = Scenes.component(showing.scene).createObject(slot, {
            "box": showing.box,
            "model": showing.model
        });
        OffAir.hiddenSlot = outer;
        return scene;
    }

    onShowingChanged: {
        const wanted = showing ? JSON.stringify([showing.scene, showing.box, showing.key]) : "";
        if (wanted === identity) {
            if (current)
                current.model = showing.model;
            return;
        }
        identity = wanted;
        if (current) {
            dismiss();
            current.leaving = true;
            leaver = current;
        }
        current = showing ? OffAir.take(showing, slot) ?? create() : null;
    }
    // A scene that was built off air does not belong to the slot, and would outlive it.
    Component.onDestruction: {
        current?.destroy();
        leaver?.destroy();
    }
}
