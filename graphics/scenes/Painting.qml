// An image that art/provider.py paints. On air it is painted at once. Off air it waits for preparer.py.
import QtQuick

Image {
    id: painting

    // Null for no image.
    property var request: null
    // While it is not visible it may wait too, even in a scene that is on air.
    property bool patient: false
    // Set last, so that nothing is painted at a size that it only passes through.
    property int styleVersion: 0
    property var preparation: null
    readonly property string address: request && styleVersion ? Show.art(request, styleVersion) : ""

    function load(): void {
        stopWaiting();
        source = address;
    }

    function stopWaiting(): void {
        preparation?.waiting.delete(painting);
        OffAir.hidden.waiting.delete(painting);
    }

    cache: false
    onAddressChanged: {
        if (address && preparation && !preparation.aired)
            preparation.waiting.add(painting);
        else if (address && patient && !visible && OffAir.active)
            OffAir.postpone(painting);
        else
            load();
    }
    onVisibleChanged: if (visible && OffAir.hidden.waiting.has(painting))
        load()
    Component.onCompleted: {
        preparation = OffAir.building;
        styleVersion = preparation?.styleVersion ?? Show.styleVersion;
    }
    Component.onDestruction: stopWaiting()
}
