"""Writes frames and sound as H.264, or as ProRes 4444 with alpha."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from graphics.sound.synth import RATE, Samples

BT709 = 1
PRORES_4444 = 4


class VideoFile:
    def __init__(self, path: Path, size: QSize, rate: Fraction, *, prores: bool) -> None:
        self._container = av.open(str(path), "w", format="mov" if prores else "mp4")
        if prores:
            video = self._container.add_stream("prores_aw", rate, {"profile": str(PRORES_4444), "vendor": "apl0"})
        else:
            video = self._container.add_stream("libx264", rate, {"preset": "veryfast", "crf": "18"})
        audio = self._container.add_stream("pcm_s16le" if prores else "aac", RATE, layout="stereo")
        assert isinstance(video, av.VideoStream) and isinstance(audio, av.AudioStream)
        video.width, video.height = size.width(), size.height()
        video.pix_fmt = "yuva444p10le" if prores else "yuv420p"
        video.colorspace = video.color_primaries = video.color_trc = BT709
        # Each ProRes frame stands alone, so a still picture can repeat its packet, if no thread is holding one back.
        video.thread_type = "SLICE" if prores else "AUTO"
        self._video, self._audio, self._prores, self._tick = video, audio, prores, 1 / rate
        self._frames = self._samples = 0
        self._packet = b""

    def add_frame(self, image: QImage, *, changed: bool) -> None:
        if changed or not self._frames:
            self._frame, self._packet = self._convert(image), b""
        if self._packet:
            packet = av.Packet(self._packet)
            packet.stream, packet.time_base, packet.is_keyframe = self._video, self._tick, True
            packet.pts = packet.dts = self._frames
            packets = [packet]
        else:
            self._frame.pts, self._frame.time_base = self._frames, self._tick
            packets = self._video.encode(self._frame)
        for packet in packets if self._prores else ():
            self._packet, packet.duration = bytes(packet), 1
        self._container.mux(packets)
        self._frames += 1

    def add_sound(self, samples: Samples) -> None:
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="s16", layout="stereo")
        frame.sample_rate, frame.pts = RATE, self._samples
        self._samples += len(samples)
        self._container.mux(self._audio.encode(frame))

    def close(self) -> None:
        with self._container:
            self._container.mux([*self._video.encode(None), *self._audio.encode(None)])

    def _convert(self, image: QImage) -> av.VideoFrame:
        # Editors expect straight alpha. Without alpha, what was half clear must be as it is over black.
        pixels = image.convertToFormat(
            QImage.Format.Format_RGBA8888 if self._prores else QImage.Format.Format_RGBA8888_Premultiplied
        )
        array = np.frombuffer(pixels.constBits(), np.uint8).reshape(pixels.height(), pixels.width(), 4)
        return av.VideoFrame.from_ndarray(array, format="rgba").reformat(
            format=self._video.pix_fmt, dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
        )
