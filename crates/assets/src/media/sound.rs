//! Measures sounds by reading all their packets. Browsers do the decoding.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::audio::well_known::{CODEC_ID_OPUS, CODEC_ID_VORBIS};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use super::Facts;
use super::whole::cut_short;
use crate::format::Format;
use crate::problem::{Problem, Result};

pub(super) fn facts(format: Format, bytes: &[u8]) -> Result<Facts> {
    let unsupported =
        |what| Problem::unsupported(what, "Convert it to Ogg Vorbis, MP3 or PCM WAV.");
    let refusal = |error| match error {
        Error::IoError(_) => cut_short(format),
        Error::Unsupported(why) if why.contains("probe") => cut_short(format),
        Error::Unsupported(_) => unsupported("the sound's encoding"),
        Error::ResetRequired => unsupported("a chain of Ogg streams"),
        _ => Problem::corrupt(format!("the sound is damaged: {error}")),
    };
    // Where it can seek, symphonia guesses the length of an MP3 that states none.
    let source = Box::new(ReadOnlySource::new(Cursor::new(bytes)));
    let stream = MediaSourceStream::new(source, Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .map_err(refusal)?;
    let no_sound = || Problem::corrupt("the file holds no sound");
    let track = reader.default_track(TrackType::Audio).ok_or_else(no_sound)?.clone();
    let codec = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or_else(no_sound)?;
    let sample_rate = codec.sample_rate.filter(|&rate| rate > 0).ok_or_else(no_sound)?;
    let channels = codec.channels.as_ref().ok_or_else(no_sound)?.count() as u32;
    let name = match (format, codec.codec) {
        (Format::Wav, _) => "wav",
        (Format::Mp3, _) => "mp3",
        (_, CODEC_ID_VORBIS) => "vorbis",
        (_, CODEC_ID_OPUS) => "opus",
        _ => return Err(unsupported("Ogg that is neither Vorbis nor Opus")),
    };

    let mut frames = 0_u64;
    loop {
        match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => frames += packet.dur.get(),
            Ok(Some(_)) => {}
            Ok(None) => break,
            // WAV and Ogg are known to be whole by now.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(refusal(error)),
        }
    }
    // Encoders disagree on whether the frame that states the count is one of the frames.
    let stated = track.num_frames.filter(|_| format == Format::Mp3).unwrap_or(0);
    if frames + 2 * 1152 < stated {
        return Err(cut_short(format));
    }
    if frames == 0 {
        return Err(no_sound());
    }
    // Encoders pad a sound at both ends, and browsers cut that off.
    let lead_in = track.delay.filter(|_| name == "opus").unwrap_or(0);
    let frames = if stated > 0 { stated } else { frames.saturating_sub(lead_in.into()) };
    let duration = frames as f64 / f64::from(sample_rate);
    Ok(Facts::Sound { format: name.to_owned(), duration, channels, sample_rate })
}
