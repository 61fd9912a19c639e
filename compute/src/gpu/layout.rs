//! Structs that are defined once, in Rust, and declared to WGSL from that definition.

/// A Rust type with a twin in WGSL.
pub trait WgslType {
    /// The twin's name.
    fn name() -> String;

    /// The WGSL that declares it, which a built-in type does not need.
    fn declaration() -> String {
        Self::struct_layout().map(|layout| layout.declaration()).unwrap_or_default()
    }

    /// Its fields, if it is a struct.
    fn struct_layout() -> Option<Layout> {
        None
    }
}

macro_rules! built_in {
    ($($rust:ty => $wgsl:literal),*) => {
        $(impl WgslType for $rust {
            fn name() -> String {
                $wgsl.into()
            }
        })*
    };
}

built_in!(
    u32 => "u32", i32 => "i32", f32 => "f32", glam::Mat4 => "mat4x4f",
    glam::UVec2 => "vec2u", glam::UVec3 => "vec3u", glam::UVec4 => "vec4u",
    glam::IVec2 => "vec2i", glam::IVec3 => "vec3i", glam::IVec4 => "vec4i",
    glam::Vec2 => "vec2f", glam::Vec3 => "vec3f", glam::Vec4 => "vec4f"
);

impl<T: WgslType, const N: usize> WgslType for [T; N] {
    fn name() -> String {
        format!("array<{}, {N}>", T::name())
    }
}

/// Where Rust puts a struct's fields. Compiling a shader checks that WGSL agrees.
pub struct Layout {
    /// The struct's name in both languages.
    pub name: &'static str,
    /// Its size in bytes.
    pub size: usize,
    /// Each field's name, WGSL type and offset in bytes.
    pub fields: Vec<(&'static str, String, usize)>,
}

impl Layout {
    /// The struct in WGSL.
    pub fn declaration(&self) -> String {
        let fields: Vec<String> =
            self.fields.iter().map(|(name, kind, _)| format!("{name}: {kind}")).collect();
        format!("struct {} {{ {} }}\n", self.name, fields.join(", "))
    }

    pub(super) fn check(&self, name: &str, module: &naga::Module) -> Result<(), String> {
        let twin = module.types.iter().find(|(_, kind)| kind.name.as_deref() == Some(name));
        let Some(naga::TypeInner::Struct { members, span }) = twin.map(|(_, kind)| &kind.inner)
        else {
            return Err(format!("it does not declare {}", self.name));
        };
        let in_wgsl: Vec<usize> = members
            .iter()
            .map(|member| member.offset)
            .chain([*span])
            .map(|at| at as usize)
            .collect();
        let in_rust: Vec<usize> =
            self.fields.iter().map(|field| field.2).chain([self.size]).collect();
        if in_wgsl == in_rust {
            return Ok(());
        }
        Err(format!(
            "{}'s offsets and size are {in_rust:?} in Rust but {in_wgsl:?} in WGSL",
            self.name
        ))
    }
}

/// A struct made by [`wgsl_struct!`](crate::wgsl_struct).
pub trait WgslStruct: WgslType + bytemuck::Pod {
    /// Its fields.
    fn layout() -> Layout;
}

/// Defines a plain-data struct that shaders can share.
#[macro_export]
macro_rules! wgsl_struct {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $kind:ty),* $(,)?
    }) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        $vis struct $name { $($(#[$field_meta])* $field_vis $field: $kind),* }

        impl $crate::gpu::WgslType for $name {
            fn name() -> String {
                stringify!($name).into()
            }

            fn struct_layout() -> Option<$crate::gpu::Layout> {
                Some(<Self as $crate::gpu::WgslStruct>::layout())
            }
        }

        impl $crate::gpu::WgslStruct for $name {
            fn layout() -> $crate::gpu::Layout {
                let fields = vec![$((
                    stringify!($field),
                    <$kind as $crate::gpu::WgslType>::name(),
                    std::mem::offset_of!($name, $field),
                )),*];
                $crate::gpu::Layout { name: stringify!($name), size: size_of::<$name>(), fields }
            }
        }
    };
}
